#pragma once

#include "check/scope.hpp"
#include "numeric/random.hpp"

namespace tdlemma {

/// A random case on which the scope's hypotheses have been imposed.
Case draw_case(const Scope& scope, Random random);

}  // namespace tdlemma
