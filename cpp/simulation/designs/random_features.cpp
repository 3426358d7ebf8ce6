#include "simulation/designs/random_features.hpp"

#include "base/errors.hpp"
#include "linalg/matrix_product.hpp"
#include "linalg/matrix_vector.hpp"
#include "matrices/dense_matrix.hpp"
#include "simulation/normal_matrix.hpp"

namespace riskcurve {
namespace {

class RandomFeatureDesign final : public Design {
 public:
  RandomFeatureDesign(const Activation& activation, Index input_count, std::span<const FeatureLayer> layers,
                      RandomStream stream, MemoryBudget* lazy_budget, const ExecutionContext& context)
      : activation_(activation), layers_(layers), input_count_(input_count), whitened_size_(input_count) {
    double variance = 1;
    for (Index l = 0; l < get_layer_count(); ++l) {
      const FeatureLayer& layer = layers[l];
      const RandomStream weight_stream = stream.make_substream(StreamId::kWeights, l);
      if (lazy_budget != nullptr) {
        weights_.push_back(
            std::make_unique<LazyGaussian>(get_fan_in(l), layer.width, weight_stream, *lazy_budget));
      } else {
        ColumnMatrix<double> entries = draw_normal_matrix(get_fan_in(l), layer.width, weight_stream, context);
        auto weights = std::make_unique<DenseMatrix>(std::move(entries), context);
        weight_entries_.push_back(&weights->storage());
        weights_.push_back(std::move(weights));
      }
      whitened_size_ += layer.width;
      variance = square(layer.linear_gain) * variance + square(layer.nonlinear_std);
    }
    const Index feature_count = layers.back().width;
    column_norms_ = Array::Constant(feature_count, std::sqrt(variance / feature_count));
  }

  DesignProperties get_properties() const override {
    return {/*is_gaussian=*/false, /*has_exact_covariance=*/false, /*is_diagonal=*/false};
  }

  // The inputs and the hidden layers hold a sample in each column, and `x` holds one in each row.
  Array sample_rows(RandomStream stream, RowKind kind, const Array& latent_coef, MatrixRef x,
                    const ExecutionContext& context) const override {
    if (weight_entries_.empty())
      throw UnsupportedError("random features with lazy weights cannot sample rows");
    ColumnMatrix<double> activations = draw_normal_matrix(input_count_, x.rows(), stream, context);
    Array latent_scores;
    if (latent_coef.size() > 0) {
      latent_scores = riskcurve::multiply_transposed(activations.select_all(), latent_coef, context);
    }
    const Index last = get_layer_count() - 1;
    for (Index l = 0; l < last; ++l) {
      ColumnMatrix<double> next(layers_[l].width, x.rows(), context);
      apply_layer(l, *weight_entries_[l], activations, 1, kind, stream, next.initialize_all(context),
                  context);
      activations = std::move(next);
    }
    apply_layer(last, activations, *weight_entries_[last], 1 / std::sqrt(cols()), kind, stream, x, context);
    return latent_scores;
  }

  Array multiply(ConstArrayRef v, const ExecutionContext& context, Precision precision) const override {
    Array whitened(whitened_size_);
    Array layer_coef = v / std::sqrt(cols());
    Index offset = 0;
    for (Index l = get_layer_count() - 1; l >= 0; --l) {
      whitened.segment(offset, layers_[l].width) = layers_[l].nonlinear_std * layer_coef;
      layer_coef = get_weight_scale(l) * weights_[l]->multiply(layer_coef, context, precision);
      offset += layers_[l].width;
    }
    whitened.tail(input_count_) = layer_coef;
    return whitened;
  }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision) const override {
    Array activations = u.tail(input_count_);
    Index offset = whitened_size_ - input_count_;
    for (Index l = 0; l < get_layer_count(); ++l) {
      offset -= layers_[l].width;
      activations = get_weight_scale(l) * weights_[l]->multiply_transposed(activations, context, precision) +
                    layers_[l].nonlinear_std * u.segment(offset, layers_[l].width);
    }
    return activations / std::sqrt(cols());
  }

  Index rows() const override { return whitened_size_; }

 private:
  Index get_layer_count() const { return std::ssize(layers_); }
  Index get_fan_in(Index l) const { return l == 0 ? input_count_ : layers_[l - 1].width; }
  double get_weight_scale(Index l) const { return layers_[l].linear_gain / std::sqrt(get_fan_in(l)); }

  // Sets `out` to `scale` times the output of layer l, whose pre-activations are leftᵀ·right/√fan-in.
  void apply_layer(Index l, const ColumnMatrix<double>& left, const ColumnMatrix<double>& right, double scale,
                   RowKind kind, RandomStream stream, MatrixRef out, const ExecutionContext& context) const {
    const FeatureLayer& layer = layers_[l];
    const auto activate_tile = [&](MatrixRef tile) {
      if (kind == RowKind::kOriginal) {
        activation_.apply<double>(tile);
        tile.array() = (tile.array() - layer.mean) * scale;
      } else {
        tile *= scale * layer.linear_gain;
      }
    };
    compute_product_atb<double>(left.view(), right.view(), 1 / std::sqrt(get_fan_in(l)), out, context,
                                activate_tile);
    if (kind == RowKind::kOriginal) return;
    const RandomStream noise_stream = stream.make_substream(StreamId::kNoise, l);
    context.parallel_for(out.cols(), [&](Index j, const ExecutionContext&) {
      out.col(j).array() += scale * layer.nonlinear_std * noise_stream.draw_normal(out.rows(), j);
    });
  }

  const Activation& activation_;
  std::span<const FeatureLayer> layers_;
  Index input_count_;
  Index whitened_size_;
  std::vector<std::unique_ptr<LinearOperator>> weights_;     // Wᵀ of each layer
  std::vector<const ColumnMatrix<double>*> weight_entries_;  // their storage; empty if they are lazy
};

}  // namespace

std::unique_ptr<Design> RandomFeatureDesignFactory::make_design(RandomStream stream,
                                                                MemoryBudget* lazy_budget,
                                                                const ExecutionContext& context) const {
  return std::make_unique<RandomFeatureDesign>(activation_, input_count_, layers_, stream, lazy_budget,
                                               context);
}

}  // namespace riskcurve
