#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tdlemma::guard {

/// The factor between a subject's step and η·Σ δ·∇Q: a constant, perhaps over the batch size N and
/// the number of actions A.
struct Scale {
  double constant = 1;
  bool per_sample = false;
  bool per_action = false;
  double roughness = 1;  ///< of an estimated constant, in units of the subject's rounding

  /// Reads "1", "2/N", "0.5/(N*A)" and the like. Throws InputError.
  static Scale parse(const std::string& text);
  std::string text() const;
};

/// What the subject says that it is. docs/guard.md lists the values.
struct Options {
  std::string algorithm = "q-learning";
  std::string model;  ///< by default linear, or two-layer for neural-td
  std::string level;  ///< by default the first that the algorithm has
  std::string dtype = "float64";
  std::string loss = "squared";
  double huber_threshold = 1;
  bool sample_weights = false;
  std::optional<std::string> scale;
  std::uint64_t seed = 1;
  std::optional<int> only_case;

  /// With the defaults filled in. Throws InputError for what does not go together.
  Options checked() const;

  bool is(std::string_view name) const { return algorithm == name; }
  bool has_target_network() const { return is("dqn") || is("double-dqn"); }
  bool is_greedy() const { return is("q-learning") || has_target_network(); }
  bool has_state_values() const { return is("td0") || is("n-step") || is("td-lambda"); }
  /// A result may be off by this share of its size: enough roundings for the longest sum here.
  double tolerance() const { return 32 * (dtype == "float32" ? 0x1p-24 : 0x1p-53); }
};

}  // namespace tdlemma::guard
