#include "check/search.hpp"

#include "check/climb.hpp"
#include "check/sample.hpp"

namespace tdlemma {

Tally search(const Question& question, Random random, std::int64_t sampled, std::int64_t climbed,
             double most_seconds) {
  Examiner examiner(question, most_seconds);
  sample(examiner, random.fork("sample"), sampled);
  if (examiner.cases() > 0) climb(examiner, random.fork("climb"), climbed);
  return std::move(examiner).finish();
}

}  // namespace tdlemma
