#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mdp/problem.hpp"

namespace tdlemma {

/// The user's problem as the claims take it, or null. Adds a note if it had to be changed.
std::shared_ptr<const Problem> problem_for_claims(std::optional<Problem> problem,
                                                  std::vector<std::string>& notes);

}  // namespace tdlemma
