#pragma once

#include "check/settings.hpp"
#include "mdp/stationary.hpp"

namespace tdlemma {

/// The case's MDP and backup, under its own weighting or else the stationary law.
template <Scalar S>
Task<S> lift_task(const Case& subject) {
  Task<S> task{lift_mdp<S>(subject),
               {subject.backup, static_cast<int>(subject.lookahead.approx()),
                lift<S>(subject.lambda), lift<S>(subject.temperature)},
               lift_vector<S>(subject.weighting)};
  if (subject.weighting.empty()) {
    task.mu = stationary_law(task.mdp);
  } else {
    task.mu /= S(task.mu.sum());
  }
  return task;
}

}  // namespace tdlemma
