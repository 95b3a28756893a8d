#pragma once

namespace tdlemma {

/// From now on, Ctrl-C or a request to terminate prints this and ends the program. It waits for any
/// Uninterrupted scope. The message must outlive the program's run.
void end_on_interrupt(const char* message);

class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

}  // namespace tdlemma
