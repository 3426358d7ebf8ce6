#include "theory/prediction.hpp"

namespace riskcurve {

MulticlassPrediction combine_outputs(std::span<const ClassPrediction> outputs) {
  const Index output_count = std::ssize(outputs);
  const Index coef_count = outputs.front().coef_mean.size();
  MulticlassPrediction prediction{.metrics = {},
                                  .kappa = Array(output_count),
                                  .q = Array(output_count),
                                  .coef_mean = Matrix(coef_count, output_count),
                                  .coef_std = Matrix(coef_count, output_count)};
  for (const auto member : {&Metrics::objective, &Metrics::density, &Metrics::l1_norm}) {
    double sum = 0;
    for (const ClassPrediction& output : outputs) sum += output.metrics.*member;
    prediction.metrics.*member = sum / output_count;
  }
  for (Index l = 0; l < output_count; ++l) {
    prediction.kappa[l] = outputs[l].order_parameters.kappa;
    prediction.q[l] = outputs[l].order_parameters.q;
    prediction.coef_mean.col(l) = outputs[l].coef_mean;
    prediction.coef_std.col(l) = outputs[l].coef_std;
  }
  return prediction;
}

}  // namespace riskcurve
