#pragma once

#include <array>
#include <string_view>

namespace tdlemma {

enum class BackupKind { evaluate, n_step, lambda, max, soft };

inline constexpr std::array<std::string_view, 5> backup_names{"evaluate", "n-step", "lambda", "max",
                                                              "soft"};

constexpr std::string_view name_of(BackupKind kind) {
  return backup_names[static_cast<std::size_t>(kind)];
}

/// The backups of Q-learning and soft Q-learning. The others are affine.
constexpr bool is_greedy(BackupKind kind) {
  return kind == BackupKind::max || kind == BackupKind::soft;
}

}  // namespace tdlemma
