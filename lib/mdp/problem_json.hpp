#pragma once
// The format tdlemma-problem/1, alone or within a witness.

#include "mdp/json.hpp"

namespace tdlemma {

Problem problem_from_json(const JsonPlace& root);

/// Writes each law normalised, which describes the same MDP.
Json problem_to_json(const Problem& problem);

}  // namespace tdlemma
