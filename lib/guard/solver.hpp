#pragma once

#include "guard/arrays.hpp"
#include "guard/options.hpp"
#include "mdp/problem.hpp"

namespace tdlemma::guard {

/// From `gamma`, `transitions`, `rewards` and, if there is one, `policy`. Throws InputError.
Problem problem_of(const Arrays& arrays);

/// Whether these state values differ from the optimal ones by about a constant and have an optimal
/// greedy policy, as when value iteration stops on the span of its change.
bool is_off_by_a_constant(const Options& options, const Arrays& given, const Array& values);

}  // namespace tdlemma::guard
