#include "cli/problem_option.hpp"

#include "mdp/input_error.hpp"
#include "mdp/problem_file.hpp"

namespace tdlemma {

std::optional<Problem> chosen_problem(const Options& options) {
  if (!options.problem) {
    if (options.gamma) throw InputError("--gamma needs --problem");
    return std::nullopt;
  }
  Problem problem = load_problem(*options.problem);
  if (options.gamma) {
    const auto gamma = Rational::parse(*options.gamma);
    if (!gamma || *gamma < 0 || *gamma > 1) {
      throw InputError("--gamma: expected a number in [0, 1], found " +
                       quoted_excerpt(*options.gamma));
    }
    problem.gamma = *gamma;
  }
  return problem;
}

}  // namespace tdlemma
