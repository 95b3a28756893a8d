#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tdlemma {

/// Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

struct OutputFile {
  std::filesystem::path path;
  std::string content;
};

/// Writes every file beside its place before it moves any there, so that a failure leaves
/// earlier results whole. Throws InputError.
void write_files(const std::vector<OutputFile>& files);

}  // namespace tdlemma
