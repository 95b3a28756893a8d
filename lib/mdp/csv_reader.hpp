#pragma once

#include "mdp/sparse_problem.hpp"

namespace tdlemma {

/// The transition table of CRAAM and MDPs.jl. It has no discount. Throws InputError.
SparseProblem parse_transition_csv(std::string_view text, const std::string& source);

}  // namespace tdlemma
