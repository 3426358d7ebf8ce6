// The settings that all of the theory's integrals over a standard normal ξ share.
#pragma once

namespace riskcurve {

// Derived: the integration limit. The mass beyond it is 1e-19.
inline constexpr double kNormalLimit = 9;
// Tuned: breakpoints here separate the bulk from the tails, which saves a level of refinement.
inline constexpr double kNormalBulk = 3;
// Derived: a tenth of the step at which the root finder stops.
inline constexpr double kExpectationTolerance = 1e-11;

}  // namespace riskcurve
