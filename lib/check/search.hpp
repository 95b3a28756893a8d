#pragma once

#include "check/question.hpp"
#include "numeric/random.hpp"

namespace tdlemma {

/// One independent piece of work: some random cases, then climbing.
Tally search(const Question& question, Random random, std::int64_t sampled, std::int64_t climbed);

}  // namespace tdlemma
