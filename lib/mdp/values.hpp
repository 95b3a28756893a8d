#pragma once

#include "mdp/backup.hpp"

namespace tdlemma {

/// Q^π. It needs γ < 1, or that the policy ends every episode.
template <Scalar S>
Vector<S> policy_values(const Mdp<S>& mdp);

/// T's own fixed point: Q^π for the affine backups, Q* for max, and the soft Q* for log-sum-exp.
/// It needs γ < 1.
template <Scalar S>
Vector<S> true_values(const Task<S>& task);

}  // namespace tdlemma
