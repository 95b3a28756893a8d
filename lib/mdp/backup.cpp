#include "mdp/backup.hpp"

#include <algorithm>

#include "numeric/real.hpp"

namespace tdlemma {

template <Scalar S>
Vector<S> back_up(const Task<S>& task, const std::type_identity_t<Vector<S>>& f) {
  const Mdp<S>& mdp = task.mdp;
  if (!is_greedy(task.backup.kind)) return back_up_columns<S>(task, mdp.reward, f);
  Vector<S> by_state(mdp.states());
  for (Index s = 0; s < mdp.states(); ++s) by_state(s) = greedy_value(task, f, s);
  return mdp.reward + mdp.gamma * times(mdp.next, by_state);
}

template <Scalar S>
Matrix<S> back_up_columns(const Task<S>& task, const Matrix<S>& rewards, Matrix<S> functions) {
  const Mdp<S>& mdp = task.mdp;
  if (task.backup.kind == BackupKind::lambda) {
    const S decay = mdp.gamma * task.backup.lambda;
    return discounted_sum(mdp, decay,
                          rewards + (mdp.gamma - decay) * expected_next(mdp, functions));
  }
  const int steps = task.backup.kind == BackupKind::n_step ? task.backup.lookahead : 1;
  for (int k = 0; k < steps; ++k) functions = rewards + mdp.gamma * expected_next(mdp, functions);
  return functions;
}

template <Scalar S>
S contraction_modulus(const Task<S>& task) {
  const S& gamma = task.mdp.gamma;
  const Backup<S>& backup = task.backup;
  if (backup.kind == BackupKind::n_step) return pow(gamma, S(backup.lookahead));
  if (backup.kind == BackupKind::lambda) {
    return gamma * (1 - backup.lambda) / (1 - gamma * backup.lambda);
  }
  if (is_greedy(backup.kind)) return gamma / sqrt(least_action_probability(task.mdp));
  return gamma;
}

template <Scalar S>
S greedy_value(const Task<S>& task, const Vector<S>& f, Index state) {
  const auto values = task.mdp.at_state(f, state);
  S best = values(0);
  for (const S& value : values) best = maximum(best, value);
  if (task.backup.kind != BackupKind::soft) return best;
  const S shift = midpoint(best);  // any shift gives the same value; this one cannot overflow
  S sum = 0;
  for (const S& value : values) sum += exp((value - shift) / task.backup.temperature);
  return shift + task.backup.temperature * log(sum);
}

template <Scalar S>
S sampled_target(const Task<S>& task, const Vector<S>& f, const Transition& sample) {
  const Mdp<S>& mdp = task.mdp;
  if (!sample.next) return mdp.reward(sample.pair);
  const S bootstrap = is_greedy(task.backup.kind)
                          ? greedy_value(task, f, mdp.state_of(*sample.next))
                          : f(*sample.next);
  return mdp.reward(sample.pair) + mdp.gamma * bootstrap;
}

template <Scalar S>
Task<S> tangent_task(const Task<S>& task, const Vector<S>& f) {
  Task<S> tangent{task.mdp, {}, task.mu};
  Mdp<S>& mdp = tangent.mdp;
  for (Index s = 0; s < mdp.states(); ++s) {
    const auto values = mdp.at_state(f, s);
    auto policy = mdp.at_state(mdp.policy, s);
    if (task.backup.kind == BackupKind::soft) {
      const S total = greedy_value(task, f, s);
      for (Index a = 0; a < values.size(); ++a) {
        policy(a) = exp((values(a) - total) / task.backup.temperature);
      }
    } else {
      policy.setZero();
      policy(std::max_element(values.begin(), values.end(), seems_less<S>) - values.begin()) = 1;
    }
  }
  if (task.backup.kind == BackupKind::soft) {
    mdp.reward += back_up(task, f) - back_up(tangent, f);  // the discounted entropy
  }
  return tangent;
}

TDLEMMA_INSTANTIATE(back_up);
TDLEMMA_INSTANTIATE(back_up_columns);
TDLEMMA_INSTANTIATE(contraction_modulus);
TDLEMMA_INSTANTIATE(greedy_value);
TDLEMMA_INSTANTIATE(sampled_target);
TDLEMMA_INSTANTIATE(tangent_task);

}  // namespace tdlemma
