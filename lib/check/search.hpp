#pragma once

#include <cmath>

#include "check/question.hpp"
#include "numeric/random.hpp"

namespace tdlemma {

/// One independent piece of work: some random cases, then climbing. After `most_seconds` it goes
/// on only while no case has met the hypotheses.
Tally search(const Question& question, Random random, std::int64_t sampled, std::int64_t climbed,
             double most_seconds = INFINITY);

}  // namespace tdlemma
