#pragma once

#include "mdp/backup.hpp"

namespace tdlemma {

/// Q^π. It needs γ < 1, or that the policy ends every episode.
template <Scalar S>
Vector<S> policy_values(const Mdp<S>& mdp);

/// T's own fixed point: Q^π for the affine backups, Q* for max, and the soft Q* for log-sum-exp.
/// With γ = 1 the greedy backups need that every policy ends every episode.
template <Scalar S>
Vector<S> true_values(const Task<S>& task);

/// Whether an episode ends with probability 1, from every state.
template <Scalar S>
bool policy_ends_episodes(const Mdp<S>& mdp);
template <Scalar S>
bool every_policy_ends_episodes(const Mdp<S>& mdp);

}  // namespace tdlemma
