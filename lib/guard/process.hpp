#pragma once

#include "guard/guard.hpp"

namespace tdlemma::guard {

/// Runs a command with the cases on its standard input, and reads its answers. They end with an
/// error if it crashes, floods its output or is silent for `timeout` seconds. Its whole process
/// group is gone on return. Throws InputError if it cannot be started.
std::vector<Answer> ask_command(const Suite& suite, const std::vector<std::string>& command,
                                double timeout);

}  // namespace tdlemma::guard
