#pragma once
// The guard as a GoogleTest assertion:
//
//   EXPECT_TRUE(tdlemma::guard::is_correct(my_step, {.algorithm = "sarsa"}));

#include <gtest/gtest.h>

#include "guard/guard.hpp"

namespace tdlemma::guard {

/// The subject takes a case's Arrays. It returns its outputs as Arrays, or at the update level just
/// the new weights, shaped as `given.get("weights").matrix()` is.
template <class Subject>
testing::AssertionResult is_correct(Subject subject, const Options& options = {}) {
  const GuardResult result = check_subject(options, [&](const Arrays& given) -> Arrays {
    if constexpr (std::same_as<decltype(subject(given)), Arrays>) {
      return subject(given);
    } else {
      const Matrix<double> weights = subject(given).template cast<double>();
      std::vector<int> shape{static_cast<int>(weights.rows()), static_cast<int>(weights.cols())};
      if (given.get("weights").shape.size() == 1 && weights.cols() == 1) shape.pop_back();
      return {{"weights", from_matrix(weights, shape)}};
    }
  });
  if (result.passed) return testing::AssertionSuccess() << result.text();
  const std::string pinned = result.scale.empty() ? "" : ".scale = \"" + result.scale + "\", ";
  return testing::AssertionFailure() << result.text() << "Replay: add " << pinned
                                     << ".only_case = " << result.failing_case.value_or(1) << '\n';
}

}  // namespace tdlemma::guard
