#pragma once

#include <chrono>
#include <string_view>

namespace tdlemma {

/// Progress on stderr: one line redrawn on a terminal, and a line every few seconds in a log.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double share_done, std::string_view activity);

 private:
  bool is_terminal_;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace tdlemma
