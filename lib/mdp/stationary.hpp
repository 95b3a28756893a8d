#pragma once

#include "mdp/mdp.hpp"

namespace tdlemma {

/// The chain over states that the policy follows, restarting whenever an episode ends.
template <Scalar S>
Matrix<S> state_chain(const Mdp<S>& mdp);

/// μ by pair: the long-run share of time from the start law. It is stationary, is defined for
/// periodic chains and for several recurrent classes, and is exactly 0 on transient states.
template <Scalar S>
Vector<S> stationary_law(const Mdp<S>& mdp);

/// The pairs of positive weight.
template <Scalar S>
std::vector<Index> support(const Vector<S>& mu);

}  // namespace tdlemma
