#include "bindings/tables.hpp"

namespace riskcurve {

MixtureTable::MixtureTable(std::vector<Column> weights, std::vector<Column> means,
                           std::vector<Column> variances, std::vector<Column> is_signal,
                           std::vector<Column> feature_variances)
    : weights_(std::move(weights)),
      means_(std::move(means)),
      variances_(std::move(variances)),
      is_signal_(std::move(is_signal)),
      feature_variances_(std::move(feature_variances)) {
  const std::array fields = {&weights_, &means_, &variances_, &is_signal_, &feature_variances_};
  if (std::ranges::any_of(fields, [&](const auto* field) { return field->size() != weights_.size(); })) {
    throw std::invalid_argument("each argument of MixtureTable must have as many entries as weights, " +
                                std::to_string(weights_.size()));
  }
  for (size_t index = 0; index < weights_.size(); ++index) {
    const auto is_varying = [index](const auto* field) { return count_rows((*field)[index]) != 1; };
    if (std::ranges::any_of(fields, is_varying)) varying_indices_.push_back(index);
  }
}

MixtureTable MixtureTable::from_arrays(const Array& weights, const Array& means, const Array& variances,
                                       const Array& is_signal, const Array& feature_variances) {
  const auto to_columns = [](const Array& values) {
    return std::vector<Column>(values.begin(), values.end());
  };
  return {to_columns(weights), to_columns(means), to_columns(variances), to_columns(is_signal),
          to_columns(feature_variances)};
}

Mixture MixtureTable::get(Index point) const {
  Mixture mixture(weights_.size());
  for (size_t index = 0; index < mixture.size(); ++index) mixture[index] = get_component(index, point);
  return mixture;
}

void MixtureTable::update(Index point, Mixture& mixture) const {
  for (const size_t index : varying_indices_) mixture.at(index) = get_component(index, point);
}

MixtureComponent MixtureTable::get_component(size_t index, Index point) const {
  return {get_value(weights_[index], point), get_value(means_[index], point),
          get_value(variances_[index], point), get_value(is_signal_[index], point) != 0,
          get_value(feature_variances_[index], point)};
}

}  // namespace riskcurve
