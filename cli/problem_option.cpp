#include "cli/problem_option.hpp"

#include "mdp/input_error.hpp"
#include "mdp/problem_file.hpp"

namespace tdlemma {

SparseProblem chosen_problem(const Options& options) {
  SparseProblem problem = load_problem(options.problem.value());
  if (options.gamma) {
    problem.gamma = Rational::parse(*options.gamma);
    if (!problem.gamma || *problem.gamma < 0 || *problem.gamma > 1) {
      throw InputError("--gamma: expected a number in [0, 1], found " +
                       quoted_excerpt(*options.gamma));
    }
  }
  if (!problem.gamma)
    throw InputError(*options.problem + ": a CSV file has no discount; give it with --gamma");
  return problem;
}

DenseProblem densify_chosen(const Options& options, const SparseProblem& problem,
                            double most_entries) {
  try {
    return densify(problem, most_entries);
  } catch (const InputError& error) {
    throw InputError(options.problem.value() + ": " + error.what());
  }
}

std::optional<Problem> problem_to_check(const Options& options, std::vector<std::string>& notes) {
  if (!options.problem) {
    if (options.gamma) throw InputError("--gamma needs --problem");
    return std::nullopt;
  }
  const SparseProblem problem = chosen_problem(options);
  if (!problem.has_equal_actions()) {
    notes.emplace_back(
        "States with fewer actions repeat their first one. That changes no value, but it lowers π_min.");
  }
  return densify_chosen(options, problem, 1e7).problem;
}

}  // namespace tdlemma
