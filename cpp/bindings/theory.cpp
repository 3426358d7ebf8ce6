// One function for each theory. Those without Monte Carlo draws compute all the points of a sweep in one
// call.
#include "bindings/arrays.hpp"
#include "bindings/context.hpp"
#include "bindings/named_values.hpp"
#include "bindings/tables.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/models/identity_classes.hpp"
#include "theory/models/sampled_classes.hpp"
#include "theory/models/teacher_student.hpp"
#include "theory/spectra/full_covariance_model.hpp"
#include "theory/spectra/scalar_channel_model.hpp"
#include "theory/spectra/spectral_ridge_model.hpp"

namespace riskcurve {
namespace {

struct TheoryResult {
  NamedValues metrics;  // for classes, with coef_mean and coef_std
  NamedValues order_parameters;
  std::optional<NamedValues> standard_errors;  // present if the theory is a Monte Carlo average
};

// The roots that earlier calls found, for a sweep that goes point by point. One thread may use it at a time.
struct TheoryWarmStart {
  TeacherStudentTheory teacher_student;
  IdentityClassTheory identity_classes;
  SampledClassTheory sampled_classes;
  bool has_run_pilot = false;
};

// A SpectralLayer at each point.
struct SpectralLayerTable {
  Column width_ratio;
  double linear_variance;
  double nonlinear_variance;
};

struct Regularization {
  const Penalty& penalty;
  double lam;
};

// An infinite lam zeroes every coefficient whatever the penalty, as a large enough ℓ1 penalty does.
Regularization get_regularization(const PenaltyTable& penalty, const Column& lam, Index point) {
  static const ElasticNetPenalty lasso(1, 0);
  const double value = get_value(lam, point);
  if (value < kInfiniteLam) return {penalty[point], value};
  return {lasso, kInfiniteLam};
}

// A ClassProblem at each point.
struct ClassProblemTable {
  ClassProblem get_problem(Index point) const {
    const Regularization regularization = get_regularization(penalty, lam, point);
    const double positive_fraction = get_value(balance, point);
    return {
        .loss = loss[point],
        .penalty = regularization.penalty,
        .sample_count = get_value(sample_count, point),
        .proportions = {1 - positive_fraction, positive_fraction},
        .lam = regularization.lam,
        .has_intercept = has_intercept,
    };
  }

  LossTable loss;
  PenaltyTable penalty;
  Column lam;
  Column sample_count;
  Column balance;
  bool has_intercept;
};

template <std::derived_from<Prediction> Point>
TheoryResult make_theory_result(const std::vector<Point>& points, const GridShape& shape) {
  TheoryResult result{collect_metrics(points, shape, &Prediction::metrics), {}, std::nullopt};
  for (const auto& field : kOrderParameterFields) {
    result.order_parameters[field.name] = collect_scalars(
        points, shape, [&](const Point& point) { return point.order_parameters.*field.member; });
  }
  if (points.front().standard_errors) {
    result.standard_errors = collect_metrics(
        points, shape, [](const Point& point) -> const Metrics& { return point.standard_errors.value(); });
  }
  return result;
}

TheoryResult make_class_result(const std::vector<ClassPrediction>& points, const GridShape& shape) {
  TheoryResult result = make_theory_result(points, shape);
  result.metrics["coef_mean"] = collect_vectors(points, shape, &ClassPrediction::coef_mean);
  result.metrics["coef_std"] = collect_vectors(points, shape, &ClassPrediction::coef_std);
  if (points.front().class_kappa.size() > 0) {
    result.order_parameters["kappa"] = collect_vectors(points, shape, &ClassPrediction::class_kappa);
    result.order_parameters["q"] = collect_vectors(points, shape, &ClassPrediction::class_q);
  }
  return result;
}

LabelModel make_label_model(std::optional<LinkKind> link, const MixtureTable& noise) {
  return {link ? &get_link(*link) : nullptr, noise.get(0)};
}

TheoryResult predict_scalar_channel(const GridShape& shape, const LossTable& loss,
                                    const PenaltyTable& penalty, const Column& lam, const Column& gamma,
                                    std::optional<LinkKind> link, const MixtureTable& noise,
                                    const MixtureTable& teacher,
                                    const std::vector<SpectralLayerTable>& layers,
                                    const Column& latent_variance, std::optional<TheoryWarmStart*> warm_start,
                                    bool with_bias) {
  // Tuned: reading the clock this rarely adds under 1% to the fastest sweeps.
  constexpr Index kPointsPerPoll = 16;

  const Index point_count = count_points(shape);
  std::vector<Prediction> predictions;
  predictions.reserve(point_count);
  {
    const py::gil_scoped_release released;
    const ExecutionContext context = make_serial_context();
    TeacherStudentTheory local_theory;
    TeacherStudentTheory& theory = warm_start ? (*warm_start)->teacher_student : local_theory;
    LabelModel labels = make_label_model(link, noise);
    Mixture teacher_mixture = teacher.get(0);
    std::vector<SpectralLayer> point_layers(layers.size());
    for (Index point = 0; point < point_count; ++point) {
      noise.update(point, labels.noise);
      teacher.update(point, teacher_mixture);
      for (size_t i = 0; i < layers.size(); ++i) {
        point_layers[i] = {get_value(layers[i].width_ratio, point), layers[i].linear_variance,
                           layers[i].nonlinear_variance};
      }
      const Regularization regularization = get_regularization(penalty, lam, point);
      ScalarChannelModel features(teacher_mixture, point_layers, get_value(latent_variance, point),
                                  regularization.penalty);
      predictions.push_back(theory.predict(features, loss[point], labels, get_value(gamma, point),
                                           regularization.lam, context));
      if (with_bias) predictions.back().metrics.bias = features.compute_bias(predictions.back(), context);
      if ((point + 1) % kPointsPerPoll == 0) context.throw_if_cancelled();
    }
  }
  return make_theory_result(predictions, shape);
}

// Before the first point of a Monte Carlo theory, `predict` finds its root and its Jacobian with few draws.
// At lam = 0 few draws could misjudge whether there is a root.
void run_pilot(const MonteCarloOptions& options, Index feature_count, double lam, TheoryWarmStart& warm_start,
               const std::function<void(Index draw_count)>& predict) {
  // Tuned: the pilot has this fraction of the draws, and runs only if they are enough for smooth equations.
  constexpr Index kPilotDivisor = 6;
  constexpr Index kMinPilotDrawCount = 4;
  constexpr Index kMinPilotCoefficientCount = 3000;

  const Index draw_count = options.draw_count / kPilotDivisor;
  const bool has_enough_draws =
      draw_count >= kMinPilotDrawCount && draw_count * feature_count >= kMinPilotCoefficientCount;
  if (warm_start.has_run_pilot || lam == 0 || !has_enough_draws) return;
  try {
    predict(draw_count);
  } catch (const ConvergenceError&) {
    warm_start = {};
  }
  warm_start.has_run_pilot = true;
}

// With `with_mean_fit`, it adds the metric "bias" and the order parameter "mean_scores".
TheoryResult predict_full_covariance(const LossTable& loss, const PenaltyTable& penalty, double lam,
                                     double gamma, std::optional<LinkKind> link, const MixtureTable& noise,
                                     const MixtureTable& teacher, const std::optional<FixedTarget>& target,
                                     const FactoredCovariance& covariance, const MonteCarloOptions& options,
                                     bool with_mean_fit, TheoryWarmStart& warm_start,
                                     const ExecutionContext& context) {
  Array mean_scores;
  std::vector<Prediction> predictions;
  {
    const py::gil_scoped_release released;
    const Regularization regularization = get_regularization(penalty, lam, 0);
    const LabelModel labels = make_label_model(link, noise);
    const auto make_features = [&](Index draw_count) {
      return FullCovarianceModel(covariance, teacher.get(0), target, regularization.penalty,
                                 {draw_count, options.seed}, context);
    };
    const auto predict = [&](FullCovarianceModel& model) {
      return warm_start.teacher_student.predict(model, loss[0], labels, gamma, regularization.lam, context);
    };
    run_pilot(options, covariance.get_root().cols(), lam, warm_start, [&](Index draw_count) {
      FullCovarianceModel pilot = make_features(draw_count);
      predict(pilot);
    });
    FullCovarianceModel features = make_features(options.draw_count);
    predictions.push_back(predict(features));
    if (with_mean_fit) {
      Prediction& prediction = predictions.back();
      MeanFit mean_fit = features.compute_mean_fit(prediction, context);
      prediction.metrics.bias = mean_fit.bias;
      if (prediction.standard_errors) prediction.standard_errors->bias = mean_fit.bias_standard_error;
      mean_scores = std::move(mean_fit.scores);
    }
  }
  TheoryResult result = make_theory_result(predictions, {});
  if (with_mean_fit) result.order_parameters["mean_scores"] = py::cast(std::move(mean_scores));
  return result;
}

// It adds the metric "bias" and the order parameter "shrinkage".
TheoryResult predict_spectral_ridge(const Loss& loss, const Penalty& penalty, double lam, double gamma,
                                    std::optional<LinkKind> link, const MixtureTable& noise,
                                    const RidgeSpectrum& spectrum, TheoryWarmStart& warm_start,
                                    const ExecutionContext& context) {
  const auto weights = penalty.get_elastic_net_weights();
  if (!weights || weights->l1 != 0) throw std::invalid_argument("penalty must be a multiple of L2()");
  SpectralRidgeModel features(spectrum, lam < kInfiniteLam ? weights->l2 : kInf);
  std::vector<Prediction> predictions;
  {
    const py::gil_scoped_release released;
    Prediction& prediction = predictions.emplace_back(warm_start.teacher_student.predict(
        features, loss, make_label_model(link, noise), gamma, std::min(lam, kInfiniteLam), context));
    prediction.metrics.bias = features.compute_bias(get_fitted_channel(prediction.order_parameters), context);
  }
  TheoryResult result = make_theory_result(predictions, {});
  result.order_parameters["shrinkage"] =
      py::float_(features.compute_shrinkage(get_fitted_channel(predictions.front().order_parameters).step));
  return result;
}

TheoryResult predict_identity_classes(const GridShape& shape, const ClassProblemTable& problem,
                                      const FeatureGroups& groups, TheoryWarmStart& warm_start,
                                      const ExecutionContext& context) {
  const Index point_count = count_points(shape);
  std::vector<ClassPrediction> predictions;
  {
    const py::gil_scoped_release released;
    for (Index point = 0; point < point_count; ++point) {
      predictions.push_back(warm_start.identity_classes.predict(problem.get_problem(point), groups, context));
      context.throw_if_cancelled();
    }
  }
  return make_class_result(predictions, shape);
}

TheoryResult predict_sampled_classes(const ClassProblemTable& problem, const BinaryMoments& classes,
                                     const MonteCarloOptions& options, TheoryWarmStart& warm_start,
                                     const ExecutionContext& context) {
  std::vector<ClassPrediction> predictions;
  {
    const py::gil_scoped_release released;
    const ClassProblem point = problem.get_problem(0);
    const auto predict = [&](Index draw_count) {
      return warm_start.sampled_classes.predict(point, classes, {draw_count, options.seed}, context);
    };
    run_pilot(options, classes[0].mean.size(), point.lam, warm_start, predict);
    predictions.push_back(predict(options.draw_count));
  }
  return make_class_result(predictions, {});
}

void bind_theory_types(py::module_& module) {
  py::class_<TheoryResult>(module, "TheoryResult", py::module_local())
      .def_readonly("metrics", &TheoryResult::metrics)
      .def_readonly("order_parameters", &TheoryResult::order_parameters)
      .def_readonly("standard_errors", &TheoryResult::standard_errors);
  py::class_<TheoryWarmStart>(module, "TheoryWarmStart", py::module_local()).def(py::init<>());
  py::class_<MonteCarloOptions>(module, "MonteCarloOptions", py::module_local())
      .def(py::init<Index, uint64_t>(), "draw_count"_a, "seed"_a);
  py::class_<Teacher>(module, "Teacher", py::module_local())
      .def(py::init<Array, Array>(), "coef"_a, "is_signal"_a)
      .def_readonly("coef", &Teacher::coef)
      .def_readonly("is_signal", &Teacher::is_signal);
  py::class_<FixedTarget>(module, "FixedTarget", py::module_local())
      .def(py::init<Teacher, Array, double>(), "teacher"_a, "scores"_a, "residual_variance"_a);
  const auto factor_covariance = [](const py::array& root, const py::array& matrix,
                                    const ExecutionContext& context) {
    const auto root_matrix = make_dense_matrix(root, context);
    const ColumnMatrix<double> covariance = make_matrix_view(matrix);
    const py::gil_scoped_release released;
    return FactoredCovariance(root_matrix, covariance.view(), context);
  };
  py::class_<FactoredCovariance>(module, "FactoredCovariance", py::module_local())
      .def(py::init(factor_covariance), "root"_a, "matrix"_a, "context"_a);
  py::class_<RidgeSpectrum>(module, "RidgeSpectrum", py::module_local())
      .def(py::init<Array, Array, Array, double, double>(), "eigenvalues"_a, "fractions"_a, "energies"_a,
           "null_second_moment"_a, "residual_variance"_a);
  py::class_<SpectralLayerTable>(module, "SpectralLayerTable", py::module_local())
      .def(py::init<Column, double, double>(), "width_ratio"_a, "linear_variance"_a, "nonlinear_variance"_a);
  py::class_<ClassProblemTable>(module, "ClassProblemTable", py::module_local())
      .def(py::init<LossTable, PenaltyTable, Column, Column, Column, bool>(), "loss"_a, "penalty"_a, "lam"_a,
           "sample_count"_a, "balance"_a, "has_intercept"_a);
  py::class_<FeatureGroups>(module, "FeatureGroups", py::module_local())
      .def(py::init<Matrix, Array>(), "means"_a, "sizes"_a);
  py::class_<ClassMoments>(module, "ClassMoments", py::module_local())
      .def(py::init<Array, Matrix>(), "mean"_a, "root"_a);
}

}  // namespace

void bind_theory(py::module_& module) {
  bind_theory_types(module);
  module.def("predict_scalar_channel", predict_scalar_channel, "shape"_a, "loss"_a, "penalty"_a, "lam"_a,
             "gamma"_a, "link"_a, "noise"_a, "teacher"_a, "layers"_a, "latent_variance"_a, "warm_start"_a,
             "with_bias"_a);
  module.def("predict_full_covariance", predict_full_covariance, "loss"_a, "penalty"_a, "lam"_a, "gamma"_a,
             "link"_a, "noise"_a, "teacher"_a, "target"_a, "covariance"_a, "options"_a, "with_mean_fit"_a,
             "warm_start"_a, "context"_a);
  module.def("predict_spectral_ridge", predict_spectral_ridge, "loss"_a, "penalty"_a, "lam"_a, "gamma"_a,
             "link"_a, "noise"_a, "spectrum"_a, "warm_start"_a, "context"_a);
  module.def("compute_mean_gradient", compute_mean_gradient, "loss"_a, "noise"_a, "excess_risk"_a, "v"_a);
  module.def(
      "sample_teacher",
      [](const Mixture& mixture, const Array& uniforms) { return sample_teacher(mixture, uniforms); },
      "mixture"_a, "uniforms"_a);
  module.def("predict_identity_classes", predict_identity_classes, "shape"_a, "problem"_a, "groups"_a,
             "warm_start"_a, "context"_a);
  module.def("predict_sampled_classes", predict_sampled_classes, "problem"_a, "classes"_a, "options"_a,
             "warm_start"_a, "context"_a);
}

}  // namespace riskcurve
