#pragma once
// Certified solutions for large chains: solved in double, refined against residuals in balls, and
// enclosed by the last residual.

#include <memory>
#include <vector>

#include "numeric/matrix.hpp"

namespace tdlemma {

/// A matrix with entries of at least 0, row by row. A column may appear twice in a row.
struct SparseRows {
  struct Entry {
    int column;
    Ball value;
  };
  std::vector<std::vector<Entry>> rows;

  static SparseRows from_dense(const Matrix<Ball>& matrix);
  Index size() const { return std::ssize(rows); }
  Vector<Ball> times(const Vector<Ball>& v) const;
};

/// Solves x = b + P·x, for a square P whose powers tend to 0. Throws Undefined if double is not
/// enough to make progress, as when P is within 1e-14 of singular.
class FixedPointSolver {
 public:
  explicit FixedPointSolver(SparseRows p);
  ~FixedPointSolver();

  Vector<Ball> solve(const Vector<Ball>& b);
  Matrix<Ball> solve_columns(Matrix<Ball> b) {
    for (auto column : b.colwise()) column = solve(column);
    return b;
  }

 private:
  class Rough;
  Vector<Ball> correction(const Vector<Ball>& residual, const Ball& scale);

  SparseRows p_;
  std::unique_ptr<Rough> rough_;
  Vector<Ball> horizon_;  ///< at least (I − P)⁻¹·1
};

/// The long-run law of a chain from a start law, exactly 0 on transient states.
Vector<Ball> long_run_law(const SparseRows& chain, const Vector<Ball>& start);

/// Above this many states, the reference hands its solves in balls to these.
inline constexpr Index many_states = 48;

}  // namespace tdlemma
