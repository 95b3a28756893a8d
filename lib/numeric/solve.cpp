#include "numeric/solve.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>

#include "numeric/real.hpp"
#include "numeric/small_size.hpp"

namespace tdlemma {
namespace {

/// Solves with the two triangles that elimination leaves in `a`.
void substitute(const auto& a, auto& x) {
  const Index n = a.rows();
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < n; ++i) {
      for (Index k = 0; k < i; ++k) x(i, j) -= a(i, k) * x(k, j);
    }
    for (Index i = n - 1; i >= 0; --i) {
      for (Index k = i + 1; k < n; ++k) x(i, j) -= a(i, k) * x(k, j);
      x(i, j) /= a(i, i);
    }
  }
}

/// Gaussian elimination with partial pivoting, in place on x. Eigen's LU is built for large
/// doubles: it is slow to compile for each small size and for Real.
template <Float S>
void eliminate(auto a, auto x) {
  const Index n = a.rows();
  for (Index k = 0; k < n; ++k) {
    Index pivot = k;
    for (Index i = k + 1; i < n; ++i) pivot = abs(a(i, k)) > abs(a(pivot, k)) ? i : pivot;
    for (Index j = 0; j < n; ++j) std::swap(a(k, j), a(pivot, j));
    for (Index j = 0; j < x.cols(); ++j) std::swap(x(k, j), x(pivot, j));
    for (Index i = k + 1; i < n; ++i) a(i, k) /= a(k, k);
    for (Index j = k + 1; j < n; ++j) {
      for (Index i = k + 1; i < n; ++i) a(i, j) -= a(i, k) * a(k, j);
    }
  }
  substitute(a, x);
}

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

/// `remaining` starts as the diagonal. `rank_of` need only be an upper bound, unless it is for
/// Ball.
template <Scalar S>
GramFactor<S> pivoted_cholesky(Vector<S> remaining, const auto& column_of, const auto& rank_of,
                               std::vector<Index> chosen) {
  const Index rank = rank_of(chosen);
  S noise = 0;
  if constexpr (Float<S>) noise = 1024 * epsilon<S>() * largest_magnitude(remaining);
  Matrix<S> coordinates(remaining.size(), rank);
  std::vector<Index> pivots;
  pivots.reserve(rank);
  for (Index k = 0; k < rank; ++k) {
    const auto best = std::ranges::max_element(
        chosen, [&](Index i, Index j) { return seems_less(remaining(i), remaining(j)); });
    const Index pivot = *best;
    if (Float<S> && !seems_less(noise, remaining(pivot))) break;
    chosen.erase(best);
    pivots.push_back(pivot);
    auto column = coordinates.col(k);
    column = column_of(pivot);
    for (Index j = 0; j < k; ++j) column -= coordinates(pivot, j) * coordinates.col(j);
    column /= sqrt(remaining(pivot));
    remaining -= column.cwiseProduct(column);
  }
  return {coordinates.leftCols(std::ssize(pivots)), std::move(pivots)};
}

}  // namespace

template <Scalar S>
Matrix<S> solve_columns(const Matrix<S>& a, const std::type_identity_t<Matrix<S>>& b) {
  Matrix<S> x = b;
  if constexpr (std::same_as<S, double>) {
    const bool is_small = with_small_size(a.rows(), [&](auto n) {
      eliminate<S>(Eigen::Matrix<S, n(), n()>(a),
                   Eigen::Matrix<S, n(), Eigen::Dynamic>::Map(x.data(), n, x.cols()));
    });
    if (!is_small && a.size() > 0) x = a.partialPivLu().solve(b);
  } else {
    eliminate<S>(a, Matrix<S>::Map(x.data(), x.rows(), x.cols()));
  }
  return x;
}

template <Scalar S>
GramFactor<S> factor_gram(const Matrix<S>& gram, std::vector<Index> chosen) {
  const auto rank_of = [&](const std::vector<Index>& rows) -> Index {
    if constexpr (!Float<S>) return exact_rank(gram(rows, rows));
    return std::ssize(rows);
  };
  return pivoted_cholesky<S>(
      gram.diagonal(), [&](Index j) { return gram.col(j); }, rank_of, std::move(chosen));
}

template <Scalar S>
GramFactor<S> factor_rows(const Matrix<S>& rows, const S& weight, std::vector<Index> chosen) {
  const auto rank_of = [&](const std::vector<Index>& kept) -> Index {
    if constexpr (!Float<S>) return exact_rank(rows(kept, Eigen::all));
    return std::min<Index>(std::ssize(kept), rows.cols());
  };
  const auto column_of = [&](Index j) { return times(rows, weight * rows.row(j).transpose()); };
  return pivoted_cholesky<S>(weight * rows.cwiseProduct(rows).rowwise().sum(), column_of, rank_of,
                             std::move(chosen));
}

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

template decltype(solve_columns<double>) solve_columns<double>;
template decltype(solve_columns<Real>) solve_columns<Real>;
TDLEMMA_INSTANTIATE(factor_gram);
TDLEMMA_INSTANTIATE(factor_rows);
TDLEMMA_INSTANTIATE(least_eigenvalue);

}  // namespace tdlemma
