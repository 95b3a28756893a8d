#pragma once
// The words and number formats that all reports share.

#include <string>

#include "check/results.hpp"

namespace tdlemma {

/// The verdict, or "not applicable".
std::string verdict_text(const ClaimResult& claim);

std::string fit_text(const Fit& fit);

/// What a reader should know beside the verdict, or "".
std::string remark_text(const ClaimResult& claim);

/// Three decimals, "exact" for a claim with no inequality, or "-".
std::string tightness_text(const ClaimResult& claim);
std::string tightness_text(const Conclusion& conclusion);

/// With thousands separated.
std::string count_text(std::int64_t count);

/// Such as "33 claims: 31 hold, 2 refuted. All as expected."
std::string summary_text(const Results& results);

}  // namespace tdlemma
