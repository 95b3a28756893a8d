#pragma once

namespace tdlemma {

/// The whole command line, over whichever claims are linked in. Returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace tdlemma
