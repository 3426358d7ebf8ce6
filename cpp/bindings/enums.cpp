#include "bindings/module.hpp"
#include "features/activation.hpp"
#include "losses/loss.hpp"
#include "model/link.hpp"
#include "random/random_stream.hpp"
#include "simulation/options.hpp"
#include "solvers/path.hpp"

namespace riskcurve {

// Users name a value by its name here, in lowercase and with hyphens for underscores.
void bind_enums(py::module_& module) {
  py::enum_<ActivationKind>(module, "ActivationKind", py::module_local())
      .value("TANH", ActivationKind::kTanh)
      .value("ERF", ActivationKind::kErf)
      .value("RELU", ActivationKind::kRelu)
      .value("SIGN", ActivationKind::kSign)
      .value("ABS", ActivationKind::kAbs)
      .value("SIGMOID", ActivationKind::kSigmoid)
      .value("SOFTPLUS", ActivationKind::kSoftplus)
      .value("GELU", ActivationKind::kGelu)
      .value("SIN", ActivationKind::kSin)
      .value("IDENTITY", ActivationKind::kIdentity);
  py::enum_<EntryDistribution>(module, "EntryDistribution", py::module_local())
      .value("GAUSSIAN", EntryDistribution::kGaussian)
      .value("RADEMACHER", EntryDistribution::kRademacher)
      .value("UNIFORM", EntryDistribution::kUniform)
      .value("LAPLACE", EntryDistribution::kLaplace);
  py::enum_<LinkKind>(module, "LinkKind", py::module_local())
      .value("LOGISTIC", LinkKind::kLogistic)
      .value("SIGN", LinkKind::kSign);
  py::enum_<LossArgument>(module, "LossArgument", py::module_local())
      .value("RESIDUAL", LossArgument::kResidual)
      .value("MARGIN", LossArgument::kMargin);
  py::enum_<LossSmoothness>(module, "LossSmoothness", py::module_local())
      .value("ANALYTIC", LossSmoothness::kAnalytic)
      .value("PIECEWISE_SMOOTH", LossSmoothness::kPiecewiseSmooth)
      .value("KINKED", LossSmoothness::kKinked);
  py::enum_<SimulationMethod>(module, "SimulationMethod", py::module_local())
      .value("AUTO", SimulationMethod::kAuto)
      .value("ISTA", SimulationMethod::kIsta)
      .value("FISTA", SimulationMethod::kFista)
      .value("AMP", SimulationMethod::kAmp)
      .value("MATRIX_FREE", SimulationMethod::kMatrixFree)
      .value("AUXILIARY", SimulationMethod::kAuxiliary);
  py::enum_<Method>(module, "Method", py::module_local())
      .value("AUTO", Method::kAuto)
      .value("ISTA", Method::kIsta)
      .value("FISTA", Method::kFista);
}

}  // namespace riskcurve
