#pragma once
// Linear TD. `features` is Φ, with a row φ(x) for each pair.

#include <optional>

#include "mdp/backup.hpp"
#include "td/function_class.hpp"

namespace tdlemma {

/// g(θ) = E[(Φθ − TΦθ)·φ]. A step subtracts it.
template <Scalar S>
Vector<S> linear_direction(const Task<S>& task, const Matrix<S>& features, const Vector<S>& theta);

/// δ·φ(x), for one sample.
template <Scalar S>
Vector<S> sampled_linear_direction(const Task<S>& task, const Matrix<S>& features,
                                   const Vector<S>& theta, const Transition& sample);

/// The functions Φθ with |θ| ≤ radius, or the whole span.
template <Scalar S>
FunctionClass<S> linear_class(const Vector<S>& mu, const Matrix<S>& features,
                              const std::type_identity_t<std::optional<S>>& radius);

/// The shortest θ that gives a member of `linear_class`. With `projected_fixed_point` it is θ*.
template <Scalar S>
Vector<S> linear_parameters(const Matrix<S>& features, const FunctionClass<S>& functions,
                            const Member<S>& member);

}  // namespace tdlemma
