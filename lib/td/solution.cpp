#include "td/solution.hpp"

#include <functional>

#include "mdp/input_error.hpp"
#include "mdp/stationary.hpp"
#include "mdp/values.hpp"
#include "td/linear.hpp"
#include "td/neural.hpp"

namespace tdlemma {
namespace {

constexpr long most_bits = 1 << 18;

std::string certified_decimal(const Ball& x, int digits) {
  if (!is_zero(x) && has_digits(x, digits)) return decimal(x, digits);
  const bool may_be_zero = is_positive(x) != Truth::yes && is_positive(-x) != Truth::yes;
  if (may_be_zero && less(abs(x), pow(Ball(10), -300)) == Truth::yes) return "0";
  throw Undecided("too few digits");
}

std::vector<std::string> to_digits(int digits, const std::function<Vector<Ball>()>& compute) {
  for (long bits = 128 + 4L * digits;; bits *= 2) {
    const WorkingPrecision precision(bits);
    try {
      std::vector<std::string> decimals;
      for (const Ball& value : compute()) decimals.push_back(certified_decimal(value, digits));
      return decimals;
    } catch (const Undecided&) {
      if (bits > most_bits) throw;
    }
  }
}

Task<Ball> evaluation_task(const Problem& problem) {
  Task<Ball> task{lift_mdp<Ball>(problem)};
  task.mu = stationary_law(task.mdp);
  return task;
}

Vector<Ball> linear_theta(const Problem& problem) {
  const Task<Ball> task = evaluation_task(problem);
  const Matrix<Ball> features = lift_matrix<Ball>(problem.features, problem.pairs());
  const FunctionClass<Ball> span = linear_class(task.mu, features, std::nullopt);
  return linear_parameters(features, span, projected_fixed_point(task, span));
}

Vector<Ball> frozen_values(const Problem& problem) {
  const Task<Ball> task = evaluation_task(problem);
  return projected_fixed_point(task, frozen_class(task.mu, lift_network<Ball>(problem))).values;
}

}  // namespace

Solution solve_problem(const Problem& problem, int digits) {
  const bool is_discounted = problem.gamma < 1;
  if (!is_discounted && !policy_ends_episodes(lift_mdp<Ball>(problem))) {
    throw InputError(
        "gamma: with γ = 1 every episode must end, but this policy may go on for ever");
  }
  Solution solution;
  const auto add = [&](std::string name, const std::function<Vector<Ball>()>& compute) {
    solution.quantities.push_back({std::move(name), to_digits(digits, compute)});
  };
  add("stationary", [&] { return evaluation_task(problem).mu; });
  add("q_policy", [&] { return policy_values(lift_mdp<Ball>(problem)); });
  if (is_discounted || every_policy_ends_episodes(lift_mdp<Ball>(problem))) {
    add("q_optimal", [&] {
      return true_values<Ball>({lift_mdp<Ball>(problem), {BackupKind::max}});
    });
  } else {
    solution.notes.emplace_back(
        "q_optimal is left out: γ = 1, and some policy never ends an episode.");
  }
  if (problem.features.empty()) return solution;
  add("linear_theta", [&] { return linear_theta(problem); });
  if (!problem.weights.empty()) add("frozen_q", [&] { return frozen_values(problem); });
  return solution;
}

}  // namespace tdlemma
