#pragma once

#include "check/examiner.hpp"
#include "numeric/random.hpp"

namespace tdlemma {

/// Examines random cases until `count` more have met the hypotheses, or most have missed them.
void sample(Examiner& examiner, Random random, std::int64_t count);

}  // namespace tdlemma
