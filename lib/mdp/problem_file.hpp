#pragma once

#include <filesystem>

#include "mdp/problem.hpp"

namespace tdlemma {

/// Throws InputError, naming the file, the place and the cause.
Problem load_problem(const std::filesystem::path& path);

/// `source` names the text in messages.
Problem parse_problem(std::string_view text, const std::string& source);

}  // namespace tdlemma
