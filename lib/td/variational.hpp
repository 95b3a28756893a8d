#pragma once

#include <optional>

#include "numeric/matrix.hpp"

namespace tdlemma {

/// The map z ↦ A·z − b. A need not be symmetric.
template <Scalar S>
struct AffineMap {
  Matrix<S> a;
  Vector<S> b;

  Vector<S> operator()(const Vector<S>& z) const { return times(a, z) - b; }
};

template <Scalar S>
struct VariationalSolution {
  Vector<S> z;
  Truth constraint_is_active = Truth::no;
};

/// A z with |z| ≤ radius and ⟨A·z − b, y − z⟩ ≥ 0 for every such y. That is (A + νI)·z = b with
/// either ν = 0, or ν > 0 and |z| = radius. With no radius it is A·z = b.
template <Scalar S>
VariationalSolution<S> solve_variational(const AffineMap<S>& map, const std::optional<S>& radius);

}  // namespace tdlemma
