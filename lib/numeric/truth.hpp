#pragma once

#include <stdexcept>

namespace tdlemma {

/// The answer to a comparison of enclosures, which may overlap.
enum class Truth { no, unknown, yes };

constexpr Truth truth_of(bool fact) { return fact ? Truth::yes : Truth::no; }

constexpr Truth operator!(Truth truth) {
  return truth == Truth::unknown ? truth : truth_of(truth == Truth::no);
}

/// The working precision does not settle something that the computation depends on.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The quantity does not exist at any precision, as with a division by zero.
struct Undefined : Undecided {
  using Undecided::Undecided;
};

/// For a branch that must be taken correctly, such as a gate.
inline bool decide(Truth truth) {
  if (truth == Truth::unknown) throw Undecided("a comparison is too close to call");
  return truth == Truth::yes;
}

}  // namespace tdlemma
