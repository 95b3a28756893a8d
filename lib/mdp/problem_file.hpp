#pragma once

#include "mdp/sparse_problem.hpp"

namespace tdlemma {

/// A JSON or CSV file, or else a built-in name. Throws InputError, naming the file, the place and
/// the cause.
SparseProblem load_problem(const std::string& name);

/// JSON or CSV. `source` names the text in messages.
SparseProblem parse_any_problem(std::string_view text, const std::string& source);

/// JSON with a full array of transitions.
Problem parse_problem(std::string_view text, const std::string& source);

}  // namespace tdlemma
