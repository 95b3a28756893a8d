#pragma once

#include "mdp/sparse_problem.hpp"
#include "mdp/sparse_solve.hpp"

namespace tdlemma {

/// A sparse problem's values as enclosures, by pair. Each throws Undefined if double cannot start
/// it off, as when γ is within 1e-14 of 1.
class SparseMdp {
 public:
  explicit SparseMdp(const SparseProblem& problem);

  Vector<Ball> stationary_law() const;
  Vector<Ball> policy_values() const { return values_of(policy_); }
  /// With γ = 1, every policy must end every episode.
  Vector<Ball> optimal_values() const;

  /// Whether an episode ends with probability 1 from every state, under the policy or under all.
  bool ends_episodes(bool under_every_policy) const;

 private:
  SparseRows chain_under(const Vector<Ball>& policy, const Ball& factor) const;
  Vector<Ball> state_values(const Vector<Ball>& policy, const Vector<Ball>& reward) const;
  Vector<Ball> values_of(const Vector<Ball>& policy) const;
  std::vector<Index> rough_best_pairs(const Vector<Ball>& reward) const;
  /// The values of a policy that no action certainly improves, and the most that one might.
  std::pair<Vector<Ball>, Ball> iterate_policies(const Vector<Ball>& reward) const;

  Index states_;
  std::vector<int> state_of_;
  Ball gamma_;
  SparseRows next_;
  Vector<Ball> ending_, reward_, policy_, start_;
};

}  // namespace tdlemma
