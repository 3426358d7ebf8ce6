// The models that simulation samples. To register a design, include its header and add its constructor to
// bind_designs.
#include "bindings/arrays.hpp"
#include "simulation/class_trial.hpp"
#include "simulation/designs/correlated.hpp"
#include "simulation/designs/independent.hpp"
#include "simulation/designs/random_features.hpp"
#include "simulation/supervised.hpp"

namespace riskcurve {
namespace {

// The C++ objects share ownership with Python, so a factory stays valid after Python drops its parts.
template <class T, class... Base>
auto bind_shared_class(py::module_& module, const char* name) {
  return py::class_<T, Base..., std::shared_ptr<T>>(module, name, py::module_local());
}

void bind_designs(py::module_& module) {
  bind_shared_class<DesignFactory>(module, "DesignFactory");

  bind_shared_class<IndependentDesignFactory, DesignFactory>(module, "IndependentDesignFactory")
      .def(py::init<EntryDistribution, Array>(), "distribution"_a, "variances"_a);

  const auto make_correlated = [](const py::array_t<double>& covariance_root,
                                  const ExecutionContext& context) {
    return CorrelatedDesignFactory(make_dense_matrix(covariance_root, context));
  };
  bind_shared_class<CorrelatedDesignFactory, DesignFactory>(module, "CorrelatedDesignFactory")
      .def(py::init(make_correlated), "covariance_root"_a, "context"_a);

  py::class_<FeatureLayer>(module, "FeatureLayer", py::module_local())
      .def(py::init<Index, double, double, double>(), "width"_a, "mean"_a, "linear_gain"_a,
           "nonlinear_std"_a);
  bind_shared_class<RandomFeatureDesignFactory, DesignFactory>(module, "RandomFeatureDesignFactory")
      .def(py::init<Activation, Index, std::vector<FeatureLayer>>(), "activation"_a, "input_count"_a,
           "layers"_a);
}

void bind_teachers(py::module_& module) {
  bind_shared_class<TeacherFactory>(module, "TeacherFactory");
  bind_shared_class<FixedTeacherFactory, TeacherFactory>(module, "FixedTeacherFactory")
      .def(py::init<Array>(), "coef"_a);
  py::class_<TeacherGroup>(module, "TeacherGroup", py::module_local())
      .def(py::init<Index, Mixture>(), "size"_a, "mixture"_a);
  bind_shared_class<MixtureTeacherFactory, TeacherFactory>(module, "MixtureTeacherFactory")
      .def(py::init<std::vector<TeacherGroup>>(), "groups"_a);
  bind_shared_class<LatentTeacherFactory, TeacherFactory>(module, "LatentTeacherFactory")
      .def(py::init<Index, double>(), "input_count"_a, "variance"_a);
}

void bind_classes(py::module_& module) {
  bind_shared_class<ClassDistribution>(module, "ClassDistribution");
  bind_shared_class<GaussianClass, ClassDistribution>(module, "GaussianClass")
      .def(py::init<Array, std::optional<Matrix>>(), "mean"_a, "covariance_root"_a);
  py::class_<ClassSpec>(module, "ClassSpec", py::module_local())
      .def(py::init<std::shared_ptr<ClassDistribution>, double, Index, double>(),
           "distribution"_a.none(false), "label"_a, "training_count"_a, "probability"_a);
}

SupervisedTrialFactory make_supervised_factory(Index sample_count, std::shared_ptr<DesignFactory> design,
                                               double gaussian_fraction,
                                               std::shared_ptr<TeacherFactory> teacher,
                                               std::optional<LinkKind> link, Mixture noise) {
  return SupervisedTrialFactory({.sample_count = sample_count,
                                 .design = std::move(design),
                                 .gaussian_fraction = gaussian_fraction,
                                 .teacher = std::move(teacher),
                                 .link = link,
                                 .noise = std::move(noise)});
}

ClassTrialFactory make_class_factory(std::vector<ClassSpec> classes, bool has_intercept,
                                     bool is_one_vs_rest) {
  return ClassTrialFactory(
      {.classes = std::move(classes), .has_intercept = has_intercept, .is_one_vs_rest = is_one_vs_rest});
}

}  // namespace

void bind_trial_factories(py::module_& module) {
  bind_designs(module);
  bind_teachers(module);
  bind_classes(module);
  bind_shared_class<TrialFactory>(module, "TrialFactory");
  bind_shared_class<SupervisedTrialFactory, TrialFactory>(module, "SupervisedTrialFactory")
      .def(py::init(&make_supervised_factory), "sample_count"_a, "design"_a.none(false),
           "gaussian_fraction"_a, "teacher"_a.none(false), "link"_a, "noise"_a);
  bind_shared_class<ClassTrialFactory, TrialFactory>(module, "ClassTrialFactory")
      .def(py::init(&make_class_factory), "classes"_a, "has_intercept"_a, "is_one_vs_rest"_a);
}

}  // namespace riskcurve
