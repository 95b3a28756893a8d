#pragma once
// Projection and projected fixed points in L2(μ), for linear TD and the frozen network alike. They
// work from the kernel ΦΦᵀ, so their cost does not grow with the number of parameters.

#include <optional>

#include "mdp/backup.hpp"
#include "numeric/solve.hpp"
#include "td/variational.hpp"

namespace tdlemma {

/// F = {offset + C·z : |z| ≤ radius}, where ΦΦᵀ = CCᵀ on the support of μ.
template <Scalar S>
struct FunctionClass {
  Vector<S> offset;
  GramFactor<S> basis;
  std::optional<S> radius;
};

template <Scalar S>
struct Member : VariationalSolution<S> {
  Vector<S> values;
};

/// TD's direction at z, for the model offset + features·z and an affine backup: A and b.
template <Scalar S>
AffineMap<S> td_system(const Task<S>& task, const Matrix<S>& features, const Vector<S>& offset);

/// Π·h.
template <Scalar S>
Member<S> project_on_class(const Vector<S>& mu, const FunctionClass<S>& functions,
                           const std::type_identity_t<Vector<S>>& h);

/// f* = ΠT·f*. For a greedy backup, μ must be stationary and κ < 1.
template <Scalar S>
Member<S> projected_fixed_point(const Task<S>& task, const FunctionClass<S>& functions);

/// ‖f − ΠT·f‖².
template <Scalar S>
S mspbe(const Task<S>& task, const FunctionClass<S>& functions, const Vector<S>& f) {
  return squared_norm(task.mu, f - project_on_class(task.mu, functions, back_up(task, f)).values);
}

/// An α, by pair, such that Φᵀα is the shortest move of the parameters that gives the member.
template <Scalar S>
Vector<S> feature_coefficients(const FunctionClass<S>& functions, const Member<S>& member);

}  // namespace tdlemma
