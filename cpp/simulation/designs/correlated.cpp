#include "simulation/designs/correlated.hpp"

#include "linalg/matrix_product.hpp"
#include "simulation/normal_matrix.hpp"

namespace riskcurve {
namespace {

class CorrelatedDesign final : public Design {
 public:
  explicit CorrelatedDesign(const DenseMatrix& root) : root_(root), scale_(1 / std::sqrt(root.cols())) {
    column_norms_ = scale_ * root.column_norms();
  }

  DesignProperties get_properties() const override {
    return {/*is_gaussian=*/true, /*has_exact_covariance=*/true, /*is_diagonal=*/false};
  }

  Array sample_rows(RandomStream stream, RowKind /*kind*/, const Array& /*latent_coef*/, MatrixRef x,
                    const ExecutionContext& context) const override {
    const ColumnMatrix<double> whitened_rows = draw_normal_matrix(rows(), x.rows(), stream, context);
    compute_product_atb<double>(whitened_rows.view(), root_.storage().view(), scale_, x, context);
    return {};
  }

  Array multiply(ConstArrayRef v, const ExecutionContext& context, Precision /*precision*/) const override {
    return scale_ * root_.multiply(v, context);
  }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision /*precision*/) const override {
    return scale_ * root_.multiply_transposed(u, context);
  }

  Index rows() const override { return root_.rows(); }

 private:
  const DenseMatrix& root_;
  double scale_;
};

}  // namespace

std::unique_ptr<Design> CorrelatedDesignFactory::make_design(RandomStream /*stream*/,
                                                             MemoryBudget* /*lazy_budget*/,
                                                             const ExecutionContext& /*context*/) const {
  return std::make_unique<CorrelatedDesign>(*covariance_root_);
}

}  // namespace riskcurve
