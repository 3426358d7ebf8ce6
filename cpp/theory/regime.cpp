#include "theory/regime.hpp"

#include <sstream>

#include "base/errors.hpp"

namespace riskcurve {

void throw_separable_classes(std::string_view loss_name) {
  std::ostringstream message;
  message << "the classes are separable at these sizes, so at lam=0 the " << loss_name
          << " loss has no minimum and the coefficients diverge: use a positive lam, or loss=Hinge() for "
             "the maximum-margin classifier";
  throw std::invalid_argument(message.str());
}

void throw_near_threshold(double lam) {
  std::ostringstream message;
  message << "the risk at lam=" << lam
          << " is too large to resolve this close to the interpolation threshold: raise lam";
  throw ConvergenceError(message.str(), kInf);
}

}  // namespace riskcurve
