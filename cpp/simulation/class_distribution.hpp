// The distribution of the rows of one class.
#pragma once

#include "model/class_scores.hpp"
#include "random/random_stream.hpp"

namespace riskcurve {

class ClassDistribution {
 public:
  virtual ~ClassDistribution() = default;

  virtual Index get_feature_count() const = 0;
  // The mean if the class is Gaussian with identity covariance, and otherwise null.
  virtual const Array* get_isotropic_mean() const = 0;

  virtual void sample_rows(RandomStream stream, MatrixRef x, const ExecutionContext& context) const = 0;
  // Summarizes the test scores of each column of `coefs` and its intercept.
  virtual std::vector<ClassScores> evaluate_test_scores(double label, const Matrix& coefs,
                                                        const Array& intercepts,
                                                        const ExecutionContext& context) const = 0;
};

// N(mean, BᵀB), where B is `covariance_root`, or the identity if there is none. Test scores are exact.
class GaussianClass final : public ClassDistribution {
 public:
  GaussianClass(Array mean, std::optional<Matrix> covariance_root)
      : mean_(std::move(mean)), covariance_root_(std::move(covariance_root)) {}

  Index get_feature_count() const override { return mean_.size(); }
  const Array* get_isotropic_mean() const override { return covariance_root_.has_value() ? nullptr : &mean_; }
  void sample_rows(RandomStream stream, MatrixRef x, const ExecutionContext& context) const override;
  std::vector<ClassScores> evaluate_test_scores(double label, const Matrix& coefs, const Array& intercepts,
                                                const ExecutionContext& context) const override;

 private:
  Array mean_;
  std::optional<Matrix> covariance_root_;
};

}  // namespace riskcurve
