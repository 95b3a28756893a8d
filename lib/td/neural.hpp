#pragma once
// Neural TD's directions and its target W*. A step subtracts a direction. Given `network_output`
// a direction is the true one, and given `frozen_output` it is the frozen model's.

#include "td/function_class.hpp"
#include "td/network.hpp"

namespace tdlemma {

/// g = E[(Q − TQ)·∇Q].
template <Scalar S>
Vector<S> semigradient(const Task<S>& task, const Network<S>& network, const Output<S>& at);

/// δ·∇Q(x), for one sample.
template <Scalar S>
Vector<S> sampled_semigradient(const Task<S>& task, const Network<S>& network, const Output<S>& at,
                               const Transition& sample);

/// E|δ·∇Q(x) − g|², summed exactly over the samples.
template <Scalar S>
S semigradient_variance(const Task<S>& task, const Network<S>& network, const Output<S>& at);

/// ½∇MSBE for policy evaluation: the gradient also flows through the target.
template <Scalar S>
Vector<S> residual_gradient(const Task<S>& task, const Network<S>& network, const Output<S>& at);

/// One step of projected population TD.
template <Scalar S>
Vector<S> population_step(const Task<S>& task, const Network<S>& network, const Vector<S>& w,
                          const S& eta) {
  return projected_step(network.ball, w, eta,
                        semigradient(task, network, network_output(network, w)));
}

/// K = ΦΦᵀ = (XXᵀ)∘(GGᵀ)/m.
template <Scalar S>
Matrix<S> frozen_kernel(const Network<S>& network);

/// The limit of K(x, y) as the width grows.
template <Scalar S>
S limit_kernel(const Vector<S>& x, const Vector<S>& y);

/// That limit, for each two rows.
template <Scalar S>
Matrix<S> limit_kernel_matrix(const Matrix<S>& inputs) {
  return Matrix<S>::NullaryExpr(inputs.rows(), inputs.rows(), [&](Index x, Index y) {
    return limit_kernel<S>(inputs.row(x), inputs.row(y));
  });
}

/// F = Q₀(S_B).
template <Scalar S>
FunctionClass<S> frozen_class(const Vector<S>& mu, const Network<S>& network);

/// The W nearest to W(0) that gives a member of F. With `projected_fixed_point` it is W*.
template <Scalar S>
Vector<S> frozen_parameters(const Network<S>& network, const FunctionClass<S>& functions,
                            const Member<S>& member);

}  // namespace tdlemma
