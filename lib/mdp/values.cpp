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
    const S error = largest_magnitude(bellman_residual(task, q)) / (1 - task.mdp.gamma);
    for (S& value : q) value = widened(value, error);
    q = back_up(task, q);  // makes the value of a pair that ends the episode exact again
  }
  return q;
}

TDLEMMA_INSTANTIATE(policy_values);
TDLEMMA_INSTANTIATE(true_values);

}  // namespace tdlemma
