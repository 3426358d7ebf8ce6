#include "losses/loss.hpp"

#include "base/errors.hpp"

namespace riskcurve {

void require_loss_properties(const Loss& loss, const LossRequirements& requirements,
                             std::string_view consumer_name) {
  const auto require = [&](bool is_required, bool is_present, const char* description) {
    if (!is_required || is_present) return;
    throw UnsupportedError(std::string(consumer_name) + " does not support the " +
                           std::string(loss.get_name()) + " loss: it requires a loss that " + description);
  };
  const LossProperties properties = loss.get_properties();
  require(requirements.quadratic, properties.is_quadratic(), "is quadratic");
  require(requirements.translation_invariant, properties.is_translation_invariant(),
          "is a function of y - score");
  require(requirements.continuous_gradient, !properties.is_kinked(), "has a continuous gradient");
  require(requirements.attains_minimum, properties.attains_minimum, "attains its minimum");
}

}  // namespace riskcurve
