#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace tdlemma::guard {

/// A running command, with pipes that do not block. It and all that it starts end with this object.
class Child {
 public:
  /// Throws InputError.
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void shut(int stream);
  /// Appends what is there to read. False if there was nothing.
  bool read_into(int stream, std::string& text);

  struct Ending {
    bool is_clean;
    std::string description;
  };
  /// Nothing while it runs.
  std::optional<Ending> ending() const;

  std::array<pollfd, 3> streams{};

 private:
  pid_t pid_ = 0;
};

}  // namespace tdlemma::guard
