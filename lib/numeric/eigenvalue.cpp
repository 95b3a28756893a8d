#include <Eigen/Eigenvalues>

#include "numeric/real.hpp"
#include "numeric/solve.hpp"

namespace tdlemma {
namespace {

/// By the signs of the pivots of symmetric elimination.
template <Scalar S>
Truth is_positive_definite(Matrix<S> a) {
  for (Index k = 0; k < a.rows(); ++k) {
    if (const Truth pivot = is_positive(a(k, k)); pivot != Truth::yes) return pivot;
    for (Index j = k + 1; j < a.rows(); ++j) {
      const S factor = a(j, k) / a(k, k);
      for (Index i = j; i < a.rows(); ++i) a(i, j) -= factor * a(i, k);
    }
  }
  return Truth::yes;
}

/// Bisects on the shift that makes the matrix positive definite, which proves both ends.
template <Scalar S>
S least_eigenvalue_by_bisection(const Matrix<S>& symmetric) {
  S high = midpoint(2 * length<S>(symmetric.reshaped()) + epsilon<S>());
  S low = -high;
  if (!decide(less(length<S>(symmetric.reshaped()), high))) throw Undecided("no first bracket");
  const S resolution = high * epsilon<S>() * 16;
  // An irrational split does not land on an eigenvalue of exact data by accident.
  const S split = midpoint(S(1) / sqrt(S(5)));
  while (seems_less(resolution, high - low)) {
    const S shift = midpoint(low + split * (high - low));
    Matrix<S> shifted = symmetric;
    shifted.diagonal().array() -= shift;
    const Truth below = is_positive_definite(shifted);
    if (below == Truth::unknown) break;
    (below == Truth::yes ? low : high) = shift;
  }
  return widened((low + high) / 2, (high - low) / 2);
}

}  // namespace

template <Scalar S>
S least_eigenvalue(const Matrix<S>& a) {
  const Matrix<S> symmetric = (a + a.transpose()) / S(2);
  if constexpr (std::same_as<S, double>) {
    return Eigen::SelfAdjointEigenSolver<Matrix<S>>(symmetric, Eigen::EigenvaluesOnly)
        .eigenvalues()(0);
  } else {
    return least_eigenvalue_by_bisection(symmetric);
  }
}

TDLEMMA_INSTANTIATE(least_eigenvalue);

}  // namespace tdlemma
