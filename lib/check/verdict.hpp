#pragma once

#include <array>
#include <string_view>

namespace tdlemma {

enum class Verdict { holds, refuted, consistent, inconsistent, inconclusive };
enum class Evidence { certified, statistical, fit };

inline constexpr std::array<std::string_view, 5> verdict_names{"holds", "refuted", "consistent",
                                                               "inconsistent", "inconclusive"};
inline constexpr std::array<std::string_view, 3> evidence_names{"certified", "statistical", "fit"};

constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names[static_cast<std::size_t>(verdict)];
}
constexpr std::string_view name_of(Evidence evidence) {
  return evidence_names[static_cast<std::size_t>(evidence)];
}

}  // namespace tdlemma
