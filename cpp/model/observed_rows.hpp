// The labels of a finite set of real rows, and how a training set is drawn from them.
#pragma once

#include "random/random_stream.hpp"

namespace riskcurve {

// Rows from which a training set takes a fixed number, without replacement. The others are test rows.
struct RowStratum {
  Indices rows;
  double training_count;  // an integer
  double probability;     // the weight of the stratum in the test error
};

// A classification has a stratum for each class, in the order of kBinaryLabels. A regression has one.
struct ObservedRows {
  bool is_classification() const { return strata.size() > 1; }

  // Returns the rows of a stratum in a random order.
  Indices shuffle_stratum(Index stratum_index, RandomStream stream) const {
    const Indices& rows = strata[stratum_index].rows;
    Indices order =
        stream.make_substream(StreamId::kLabels, stratum_index).draw_permutation(std::ssize(rows));
    for (Index& row : order) row = rows[row];
    return order;
  }

  Array labels;
  std::vector<RowStratum> strata;
  bool has_intercept;
  bool is_one_vs_rest = false;  // whether the labels are the indices of the strata
};

}  // namespace riskcurve
