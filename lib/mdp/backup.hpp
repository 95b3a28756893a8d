#pragma once

#include "mdp/backup_kind.hpp"
#include "mdp/mdp.hpp"

namespace tdlemma {

template <Scalar S>
struct Backup {
  BackupKind kind = BackupKind::evaluate;
  int lookahead = 1;  ///< n, for n-step
  S lambda = 0;       ///< for TD(λ)
  S temperature = 1;  ///< for log-sum-exp
};

/// What TD is asked to solve: a backup T on an MDP, with errors weighted by μ.
template <Scalar S>
struct Task {
  Mdp<S> mdp;
  Backup<S> backup;
  Vector<S> mu;
};

/// T·f.
template <Scalar S>
Vector<S> back_up(const Task<S>& task, const std::type_identity_t<Vector<S>>& f);

/// An affine backup of each column, with that column's own rewards. Zero rewards give T's slope.
template <Scalar S>
Matrix<S> back_up_columns(const Task<S>& task, const Matrix<S>& rewards, Matrix<S> functions);

/// f − T·f.
template <Scalar S>
Vector<S> bellman_residual(const Task<S>& task, const std::type_identity_t<Vector<S>>& f) {
  return f - back_up(task, f);
}

template <Scalar S>
S msbe(const Task<S>& task, const std::type_identity_t<Vector<S>>& f) {
  return squared_norm(task.mu, bellman_residual(task, f));
}

/// κ, the modulus with which T contracts in L2(μ) when μ is stationary.
template <Scalar S>
S contraction_modulus(const Task<S>& task);

/// (1+κ)(reach + ‖centre‖) + r̄. For TD(0) and max it bounds ‖f − Tf‖ within `reach` of `centre`.
template <Scalar S>
S residual_bound(const Task<S>& task, const Vector<S>& centre, const S& reach) {
  return (1 + contraction_modulus(task)) * (reach + norm(task.mu, centre)) +
         largest_magnitude(task.mdp.reward);
}

/// The max or the log-sum-exp of f over the actions of a state.
template <Scalar S>
S greedy_value(const Task<S>& task, const Vector<S>& f, Index state);

/// The one-sample estimate of (T·f)(x), for the one-step backups.
template <Scalar S>
S sampled_target(const Task<S>& task, const Vector<S>& f, const Transition& sample);

/// The policy evaluation whose backup touches a greedy T at f. Newton's method steps on it.
template <Scalar S>
Task<S> tangent_task(const Task<S>& task, const Vector<S>& f);

}  // namespace tdlemma
