#include "simulation/designs/independent.hpp"

#include "linalg/vector_blocks.hpp"

namespace riskcurve {
namespace {

class IndependentDesign final : public Design {
 public:
  IndependentDesign(EntryDistribution distribution, ConstArrayRef variances) : distribution_(distribution) {
    column_norms_ = (variances / variances.size()).sqrt();
  }

  DesignProperties get_properties() const override {
    return {/*is_gaussian=*/distribution_ == EntryDistribution::kGaussian, /*has_exact_covariance=*/true,
            /*is_diagonal=*/true};
  }

  Array sample_rows(RandomStream stream, RowKind kind, const Array& /*latent_coef*/, MatrixRef x,
                    const ExecutionContext& context) const override {
    const EntryDistribution distribution =
        kind == RowKind::kOriginal ? distribution_ : EntryDistribution::kGaussian;
    stream.fill_matrix(distribution, x, context, column_norms_);
    return {};
  }

  Array multiply(ConstArrayRef v, const ExecutionContext& context, Precision /*precision*/) const override {
    return evaluate_in_blocks(column_norms_ * v, context);
  }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision) const override {
    return multiply(u, context, precision);
  }

  Index rows() const override { return cols(); }

 private:
  EntryDistribution distribution_;
};

}  // namespace

std::unique_ptr<Design> IndependentDesignFactory::make_design(RandomStream /*stream*/,
                                                              MemoryBudget* /*lazy_budget*/,
                                                              const ExecutionContext& /*context*/) const {
  return std::make_unique<IndependentDesign>(distribution_, variances_);
}

}  // namespace riskcurve
