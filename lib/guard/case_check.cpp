// Exported cases come back as the user's file, so nothing in them is trusted.

#include <fmt/format.h>

#include <algorithm>

#include "guard/guard.hpp"
#include "guard/prediction.hpp"

namespace tdlemma::guard {
namespace {

bool is_in_range(std::string_view name, double x, const Arrays& given) {
  if (name == "action_count" || name == "hidden" || name == "n" || name == "sync_period")
    return x >= 1 && x <= 64;
  if (name == "actions" || name == "next_actions")
    return x >= 0 && x < given.number("action_count");
  return std::abs(x) <= 0x1p24;
}

/// The faults read arrays that the right reference does not, and Eigen checks no shape.
bool have_matching_shapes(const Options& options, const Arrays& given) {
  const auto shape = [&](std::string_view name) { return given.get(name).shape; };
  const int rows = shape("rewards").at(0);
  if (options.level == "solver") {
    return !given.contains("features") ||
           (shape("features").size() == 2 && shape("features")[0] == rows &&
            shape("weighting") == std::vector{rows});
  }
  const auto has_row_shape = [&](const char* name) { return shape(name) == std::vector{rows}; };
  return shape("states") == shape("next_states") && shape("states").at(0) == rows &&
         std::ranges::all_of(std::array{"actions", "next_actions", "rewards", "terminated"},
                             has_row_shape) &&
         (!options.has_target_network() || shape("target_weights") == shape("weights"));
}

}  // namespace

std::string flaw_in_case(const Options& options, const Arrays& given) {
  try {
    for (const auto& entry : given) {
      const auto fits = [&](double x) { return is_in_range(entry.first, x, given); };
      if (entry.second.values.size() > 4096 || !std::ranges::all_of(entry.second.values, fits))
        return fmt::format("\"{}\" is out of range", entry.first);
    }
    if (options.level == "audit") return "";
    if (!have_matching_shapes(options, given)) return "the arrays' shapes do not match";
    predict(options, given);
    return "";
  } catch (const std::exception& error) {
    return fmt::format("not a case for these options: {}", error.what());
  }
}

}  // namespace tdlemma::guard
