#include "io/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

namespace tdlemma {
namespace {

std::atomic<const char*> farewell = "";
std::atomic<int> open_scopes = 0;
std::atomic<int> pending_signal = 0;

void end_if_free(int signal) {
  pending_signal = signal;
  if (open_scopes > 0) return;
  [[maybe_unused]] const auto written = write(STDERR_FILENO, farewell, std::strlen(farewell));
  std::signal(signal, SIG_DFL);  // so that a shell sees the signal, and stops its loop
  std::raise(signal);
}

}  // namespace

void end_on_interrupt(const char* message) {
  farewell = message;
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, end_if_free);
}

Uninterrupted::Uninterrupted() { ++open_scopes; }

Uninterrupted::~Uninterrupted() {
  if (--open_scopes == 0 && pending_signal != 0) end_if_free(pending_signal);
}

}  // namespace tdlemma
