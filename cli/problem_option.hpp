#pragma once

#include "cli/commands.hpp"
#include "mdp/problem.hpp"

namespace tdlemma {

/// The problem that the options name, with `--gamma` applied.
std::optional<Problem> chosen_problem(const Options& options);

}  // namespace tdlemma
