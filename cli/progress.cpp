#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace tdlemma {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\033[K";

Progress::Progress()
    : is_terminal_(isatty(STDERR_FILENO) != 0), next_(std::chrono::steady_clock::now() + 200ms) {}

Progress::~Progress() {
  if (is_terminal_) std::cerr << erase_line;
}

void Progress::show(double share_done, std::string_view activity) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + (is_terminal_ ? 100ms : 3000ms);
  std::cerr << fmt::format("{}[{:3.0f}%] {}{}", is_terminal_ ? erase_line : "", 100 * share_done,
                           activity, is_terminal_ ? "" : "\n");
}

}  // namespace tdlemma
