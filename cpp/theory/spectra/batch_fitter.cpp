#include "theory/spectra/batch_fitter.hpp"

#include "linalg/matrix_product.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {
namespace {

// Tuned: the relative residuals at which the errors of the moments are below the target step of
// kMonteCarloTolerances.
constexpr double kBatchFitTolerance = 2e-4;
constexpr double kBatchTraceTolerance = 1e-3;
// Tuned: the residual relative to the penalty's gradient, which alone moves the iterate along the null space
// of the covariance.
constexpr double kBatchDriftTolerance = 2e-3;
// Derived: float32 resolves a residual of this fraction of the iterate's norm.
constexpr double kMinRelativeResidual = 2e-6;

// `apply_prox(inputs, outputs)` returns the residual norm at which to stop. If this returns true, `outputs`
// is the solution. Otherwise `inputs` is reset.
template <class ApplyProx>
bool run_douglas_rachford(const Eigen::MatrixXf& resolvent, const Eigen::ArrayXXf& gradients,
                          ApplyProx apply_prox, Eigen::ArrayXXf& inputs, Eigen::ArrayXXf& outputs,
                          const ExecutionContext& context) {
  // Tuned: the relaxation with the fewest iterations, and the count beyond which exact fits are faster.
  constexpr float kRelaxation = 1.6F;
  constexpr int kMaxIterations = 400;

  Eigen::MatrixXf reflections(inputs.rows(), inputs.cols());
  Eigen::MatrixXf residuals(inputs.rows(), inputs.cols());
  outputs.resizeLike(inputs);
  for (int i = 0; i < kMaxIterations; ++i) {
    const double tolerance = apply_prox(inputs, outputs);
    const double resolution = kMinRelativeResidual * inputs.matrix().norm();
    const double max_drift = kBatchDriftTolerance * (inputs - outputs).matrix().norm();
    if (!(max_drift >= resolution)) break;
    reflections = 2 * outputs - inputs + gradients;
    compute_product_atb<float>(resolvent, reflections, 1, residuals, context);
    residuals -= outputs.matrix();
    const double residual_norm = residuals.norm();
    if (!std::isfinite(residual_norm)) break;
    inputs += kRelaxation * residuals.array();
    if (residual_norm <= std::clamp(tolerance, resolution, max_drift)) return true;
    context.throw_if_cancelled();
  }
  inputs = gradients;
  return false;
}

}  // namespace

BatchFitter::BatchFitter(const FactoredCovariance& covariance, const Penalty& penalty, Array2D teachers,
                         ConstMatrixRef noise, Eigen::ArrayXXf signs, const ExecutionContext& context)
    : covariance_(covariance),
      penalty_(penalty),
      teachers_(std::move(teachers)),
      signs_(std::move(signs)),
      trace_inputs_(Eigen::ArrayXXf::Zero(signs_.rows(), signs_.cols())) {
  const DenseMatrix& root = covariance.get_root();
  Matrix gradients(root.cols(), noise.cols());
  compute_product_atb<double>(root.storage().view(), noise, 1, gradients, context);
  gradients_ = (gradients.array().colwise() * covariance.get_inverse_scales()).cast<float>();
  fit_inputs_ = gradients_;
  // A feature of zero variance starts at zero, and stays there.
  teachers_.colwise() *= (root.column_norms() > 0).cast<double>();
}

std::optional<Array2D> BatchFitter::fit_coefficients(const ChannelParameters& channel,
                                                     const ExecutionContext& context) {
  const Index draw_count = teachers_.cols();
  const Array units = (channel.tau * covariance_.get_inverse_scales()).replicate(draw_count, 1);
  const Array inverse_units = units.inverse();
  const Array steps = (channel.step * covariance_.get_inverse_scales().square()).replicate(draw_count, 1);
  const Array centers = channel.c * Array::Map(teachers_.data(), teachers_.size());

  Array coefs;
  const auto apply_prox = [&](const Eigen::ArrayXXf& inputs, Eigen::ArrayXXf& outputs) {
    const auto flat_inputs = Eigen::ArrayXf::Map(inputs.data(), inputs.size());
    auto errors = Eigen::ArrayXf::Map(outputs.data(), outputs.size());
    coefs = penalty_.prox(centers + units * flat_inputs.cast<double>(), steps);
    errors = ((coefs - centers) * inverse_units).cast<float>();
    // Near the empty model θ̂ is far smaller than its error, and an error rate depends on its direction.
    return kBatchFitTolerance *
           std::min<double>(errors.matrix().norm(), (coefs * inverse_units).matrix().norm());
  };
  Eigen::ArrayXXf errors;
  if (!run_douglas_rachford(covariance_.get_resolvent(), gradients_, apply_prox, fit_inputs_, errors,
                            context)) {
    return std::nullopt;
  }
  return Array2D::Map(coefs.data(), teachers_.rows(), draw_count);
}

Array2D BatchFitter::compute_controls(const ChannelParameters& channel, ElasticNetWeights weights) const {
  Array2D controls = Array2D::Zero(kControlCount, teachers_.cols());
  for (Index j = 0; j < teachers_.rows(); ++j) {
    if (covariance_.get_root().column_norms()[j] == 0) continue;
    const double unit = channel.tau * covariance_.get_inverse_scales()[j];
    const double step = channel.step * square(covariance_.get_inverse_scales()[j]);
    const ChannelMoments null_moments = compute_elastic_net_channel(weights, {0, unit, step});
    for (Index k = 0; k < teachers_.cols(); ++k) {
      const double center = channel.c * teachers_(j, k);
      const ChannelMoments moments =
          center == 0 ? null_moments : compute_elastic_net_channel(weights, {center, unit, step});
      const double expected_error =
          square(unit) * (1 - 2 * moments.slope_complement) + moments.shrinkage_second_moment;
      const double coef =
          soft_threshold(center + unit * gradients_(j, k), step * weights.l1) / (1 + step * weights.l2);
      controls(0, k) += (square(coef - center) - expected_error) / square(unit);
      controls(1, k) += static_cast<double>(coef != 0) - moments.nonzero_probability;
    }
  }
  return controls;
}

// For signs z, it solves (Σ + H)x = √H·z. Then the mean of zᵀ(z − √H·x) is the trace.
std::optional<Array> BatchFitter::estimate_dofs(const Array2D& coefs, double step,
                                                const ExecutionContext& context) {
  // Derived: a coefficient with this curvature adds less than float32's roundoff to the trace.
  constexpr double kMaxCurvature = 1e16;

  const Array hessians = penalty_.hessian(Array::Map(coefs.data(), coefs.size()));
  Array2D curvatures = Array2D::Map(hessians.data(), coefs.rows(), coefs.cols());
  for (auto column : curvatures.colwise()) {
    const Array standardized = step * column * covariance_.get_inverse_scales().square();
    column =
        (covariance_.get_root().column_norms() > 0).select(standardized.min(kMaxCurvature), kMaxCurvature);
  }
  const Eigen::ArrayXXf gains = (1 + curvatures).inverse().cast<float>();
  const Eigen::ArrayXXf offsets = curvatures.sqrt().cast<float>() * signs_ * gains;

  const auto apply_prox = [&](const Eigen::ArrayXXf& inputs, Eigen::ArrayXXf& outputs) {
    outputs = gains * inputs + offsets;
    return kBatchTraceTolerance * outputs.matrix().norm();
  };
  Eigen::ArrayXXf solutions;
  if (!run_douglas_rachford(covariance_.get_resolvent(), Eigen::ArrayXXf::Zero(gains.rows(), gains.cols()),
                            apply_prox, trace_inputs_, solutions, context)) {
    return std::nullopt;
  }
  // This form of zⱼ(zⱼ − √Hⱼ·xⱼ) does not cancel where the curvature is large.
  const Eigen::ArrayXXf terms = gains - offsets * trace_inputs_;
  return terms.cast<double>().colwise().sum().transpose().max(0.0);
}

}  // namespace riskcurve
