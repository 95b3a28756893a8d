// The two factorisations that FLINT does for Ball. Plain elimination in balls would lose every
// digit on large systems.

#include "numeric/solve.hpp"
// FLINT's macros clash with Eigen's names unless it comes second.
#include "numeric/flint.hpp"

namespace tdlemma {
namespace {

template <class Struct, auto init, auto clear>
class FlintMatrix {
 public:
  FlintMatrix(Index rows, Index cols) { init(&matrix_, rows, cols); }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;
  ~FlintMatrix() { clear(&matrix_); }
  Struct* get() { return &matrix_; }

 private:
  Struct matrix_{};
};

struct ArbMatrix : FlintMatrix<arb_mat_struct, arb_mat_init, arb_mat_clear> {
  using FlintMatrix::FlintMatrix;
  explicit ArbMatrix(const Matrix<Ball>& a) : FlintMatrix(a.rows(), a.cols()) {
    for (Index i = 0; i < a.rows(); ++i) {
      for (Index j = 0; j < a.cols(); ++j) arb_set(arb_mat_entry(get(), i, j), AsArb(a(i, j)));
    }
  }
};

}  // namespace

template <>
Matrix<Ball> solve_columns(const Matrix<Ball>& a, const Matrix<Ball>& b) {
  ArbMatrix solution(b.rows(), b.cols());
  if (arb_mat_solve(solution.get(), ArbMatrix(a).get(), ArbMatrix(b).get(),
                    WorkingPrecision::bits()) == 0) {
    throw Undecided("a linear system may be singular");
  }
  Matrix<Ball> x(b.rows(), b.cols());
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index j = 0; j < x.cols(); ++j) {
      arb_ptr entry = arb_mat_entry(solution.get(), i, j);
      if (arb_is_finite(entry) == 0) throw Undecided("a linear system may be singular");
      if (arb_is_zero(entry) == 0) arb_swap(AsArb::overwrite(x(i, j)), entry);
    }
  }
  return x;
}

Index exact_rank(const Matrix<Ball>& a) {
  FlintMatrix<fmpq_mat_struct, fmpq_mat_init, fmpq_mat_clear> exact(a.rows(), a.cols());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) {
      if (!a(i, j).is_exact()) throw Undecided("a rank needs exact entries");
      fmpq_set(fmpq_mat_entry(exact.get(), i, j), raw(a(i, j).exact()));
    }
  }
  return fmpq_mat_rref(exact.get(), exact.get());
}

}  // namespace tdlemma
