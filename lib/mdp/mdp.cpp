#include "mdp/mdp.hpp"

#include "numeric/real.hpp"
#include "numeric/solve.hpp"

namespace tdlemma {

template <Scalar S>
Mdp<S> lift_mdp(const Problem& problem) {
  Mdp<S> mdp{.actions = problem.actions,
             .gamma = lift<S>(problem.gamma),
             .next = lift_matrix<S>(problem.transitions, problem.pairs()),
             .ending = Vector<S>::Zero(problem.pairs()),
             .reward = lift_vector<S>(problem.rewards),
             .policy = lift_vector<S>(problem.policy),
             .start = lift_vector<S>(problem.start)};
  const auto normalise = [](auto&& law) { law /= S(law.sum()); };
  normalise(mdp.start);
  for (Index x = 0; x < mdp.pairs(); ++x) normalise(mdp.next.row(x));
  for (Index s = 0; s < mdp.states(); ++s) {
    normalise(mdp.at_state(mdp.policy, s));
    if (!problem.is_terminal(s)) continue;
    mdp.ending += mdp.next.col(s);
    mdp.next.col(s).setZero();
  }
  for (Index x = 0; x < mdp.pairs(); ++x) {
    if (!problem.is_terminal(mdp.state_of(x))) continue;
    mdp.next.row(x).setZero();
    mdp.ending(x) = 1;
    mdp.reward(x) = 0;
  }
  return mdp;
}

template <Scalar S>
Matrix<S> policy_average(const Mdp<S>& mdp, const std::type_identity_t<Matrix<S>>& functions) {
  Matrix<S> averages = Matrix<S>::Zero(mdp.states(), functions.cols());
  for (Index x = 0; x < mdp.pairs(); ++x) {
    averages.row(mdp.state_of(x)) += mdp.policy(x) * functions.row(x);
  }
  return averages;
}

template <Scalar S>
Matrix<S> expected_next(const Mdp<S>& mdp, const std::type_identity_t<Matrix<S>>& functions) {
  return product(mdp.next, policy_average(mdp, functions));
}

template <Scalar S>
Matrix<S> discounted_sum(const Mdp<S>& mdp, const S& discount,
                         const std::type_identity_t<Matrix<S>>& functions) {
  // Solved over states, which are fewer than pairs.
  Matrix<S> system = -discount * policy_average(mdp, mdp.next);
  system.diagonal().array() += S(1);
  const Matrix<S> by_state = solve_columns(system, policy_average(mdp, functions));
  return functions + discount * product(mdp.next, by_state);
}

template <Scalar S>
S least_action_probability(const Mdp<S>& mdp) {
  S least = 1;
  for (const S& probability : mdp.policy) least = minimum(least, probability);
  return least;
}

template <Scalar S>
std::vector<WeightedTransition<S>> transitions(const Mdp<S>& mdp, const Vector<S>& mu) {
  std::vector<WeightedTransition<S>> all;
  const auto add = [&](Transition transition, S probability) {
    if (!is_zero(probability)) all.push_back({transition, std::move(probability)});
  };
  for (Index x = 0; x < mdp.pairs(); ++x) {
    add({x, std::nullopt}, mu(x) * mdp.ending(x));
    for (Index y = 0; y < mdp.pairs(); ++y) {
      add({x, y}, mu(x) * mdp.next(x, mdp.state_of(y)) * mdp.policy(y));
    }
  }
  return all;
}

TDLEMMA_INSTANTIATE(lift_mdp);
TDLEMMA_INSTANTIATE(policy_average);
TDLEMMA_INSTANTIATE(expected_next);
TDLEMMA_INSTANTIATE(discounted_sum);
TDLEMMA_INSTANTIATE(least_action_probability);
TDLEMMA_INSTANTIATE(transitions);

}  // namespace tdlemma
