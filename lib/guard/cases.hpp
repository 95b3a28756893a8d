#pragma once

#include "guard/arrays.hpp"
#include "guard/options.hpp"

namespace tdlemma::guard {

/// The cases for these checked options, the smallest first. Every number is exact in float32.
std::vector<Arrays> make_cases(const Options& options);

}  // namespace tdlemma::guard
