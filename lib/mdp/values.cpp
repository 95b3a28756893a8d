#include "mdp/values.hpp"

#include "numeric/real.hpp"

namespace tdlemma {
namespace {

/// Newton's method on a greedy backup. The result is close, but is no enclosure.
template <Scalar S>
Vector<S> iterate_policies(const Task<S>& task) {
  const S tolerance = sqrt(epsilon<S>()) / 16;  // the error after a step this small is its square
  Vector<S> q = task.mdp.reward;
  for (Index round = 0; round < 100 + task.mdp.pairs(); ++round) {
    const Vector<S> before = std::exchange(q, midpoints(policy_values(tangent_task(task, q).mdp)));
    if (!seems_less(tolerance * largest_magnitude(q), largest_magnitude<S>(q - before))) break;
  }
  return q;
}

/// A bound on the expected discounted length of an episode under any policy.
template <Scalar S>
S longest_horizon(const Task<S>& task) {
  if (decide(less(task.mdp.gamma, 1))) return 1 / (1 - task.mdp.gamma);
  Task<S> counting{task.mdp, {.kind = BackupKind::max}, task.mu};
  counting.mdp.reward.setOnes();
  // Any u ≥ T·u bounds the lengths from above.
  const Vector<S> bound = 2 * iterate_policies(counting);
  for (const S& slack : bellman_residual(counting, bound)) {
    if (is_positive(slack) != Truth::yes) throw Undecided("no bound on the length of an episode");
  }
  return largest_magnitude(bound);
}

/// Grows the set of states from which the end can be reached, given what a state needs for that.
template <Scalar S, class Rule>
bool all_states_can_end(const Mdp<S>& mdp, Rule state_can_end) {
  Eigen::ArrayX<bool> pair_can_end = mdp.ending.unaryExpr([](const S& p) { return !is_zero(p); });
  Eigen::ArrayX<bool> found = Eigen::ArrayX<bool>::Zero(mdp.states());
  for (bool grew = true; std::exchange(grew, false);) {
    for (Index s = 0; s < mdp.states(); ++s) {
      if (found(s) || !state_can_end(s, mdp.at_state(pair_can_end, s))) continue;
      grew = found(s) = true;
      for (Index x = 0; x < mdp.pairs(); ++x) pair_can_end(x) |= !is_zero(mdp.next(x, s));
    }
  }
  return found.all();
}

}  // namespace

template <Scalar S>
Vector<S> policy_values(const Mdp<S>& mdp) {
  return discounted_sum(mdp, mdp.gamma, mdp.reward);
}

template <Scalar S>
Vector<S> true_values(const Task<S>& task) {
  if (!is_greedy(task.backup.kind)) return policy_values(task.mdp);
  Vector<S> q = iterate_policies(task);
  if constexpr (!Float<S>) {
    const S error = largest_magnitude(bellman_residual(task, q)) * longest_horizon(task);
    for (S& value : q) value = widened(value, error);
    q = back_up(task, q);  // makes the value of a pair that ends the episode exact again
  }
  return q;
}

template <Scalar S>
bool policy_ends_episodes(const Mdp<S>& mdp) {
  const Eigen::ArrayX<bool> taken = mdp.policy.unaryExpr([](const S& p) { return !is_zero(p); });
  return all_states_can_end(
      mdp, [&](Index s, const auto& can_end) { return (can_end && mdp.at_state(taken, s)).any(); });
}

template <Scalar S>
bool every_policy_ends_episodes(const Mdp<S>& mdp) {
  return all_states_can_end(mdp, [](Index, const auto& can_end) { return can_end.all(); });
}

TDLEMMA_INSTANTIATE(policy_values);
TDLEMMA_INSTANTIATE(true_values);
TDLEMMA_INSTANTIATE(policy_ends_episodes);
TDLEMMA_INSTANTIATE(every_policy_ends_episodes);

}  // namespace tdlemma
