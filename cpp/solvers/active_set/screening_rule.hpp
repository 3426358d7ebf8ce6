// Predicts which columns may violate the KKT conditions, between two checks of all of them.
//
// It is a heuristic: a violator that it omits is found by the next full check, at the cost of an iteration.
//
// On a wide matrix it keeps the columns with the largest gradients at the last full check. Otherwise it
// tracks a mean and a variance for each gradient entry. It writes the new residuals as a multiple of the
// previous ones plus an orthogonal part, and takes each column to lie at a random angle to that part.
#pragma once

#include "solvers/duality.hpp"

namespace riskcurve {

class ScreeningRule {
 public:
  ScreeningRule(const DesignMatrix& x, const Objective& objective) : x_(x), objective_(objective) {}

  bool tracks_all_columns() const { return std::ssize(columns_) == x_.cols(); }

  // Restarts from the gradient on every column.
  void reset(ConstArrayRef gradient, ConstArrayRef residuals);
  // Returns the columns whose gradient may exceed l1·pⱼ at these residuals.
  Indices select_candidates(double l1, ConstArrayRef residuals);
  // Records gradient entries computed at the residuals of the last select_candidates().
  void record_gradient(const PartialGradient& gradient);

 private:
  const DesignMatrix& x_;
  const Objective& objective_;
  Indices columns_;
  Array residuals_;
  Array gradient_means_;
  Array gradient_variances_;  // per unit of ‖xⱼ‖²
};

}  // namespace riskcurve
