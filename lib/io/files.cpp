#include "io/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "io/input_error.hpp"
#include "io/interrupt.hpp"

namespace tdlemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{1} << 30;

[[noreturn]] void fail(const fs::path& path, std::string_view action, std::error_code cause) {
  throw InputError(fmt::format("{}: cannot {}: {}", path.string(), action, cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

fs::path draft_of(const fs::path& path) {
  return fmt::format("{}.{}.tmp", path.string(), getpid());
}

void write_draft(const OutputFile& file) {
  std::error_code error;
  if (file.path.has_parent_path()) fs::create_directories(file.path.parent_path(), error);
  if (error) fail(file.path.parent_path(), "create the folder", error);
  if (fs::is_directory(file.path)) {
    fail(file.path, "write", std::make_error_code(std::errc::is_a_directory));
  }
  std::ofstream out(draft_of(file.path), std::ios::binary);
  out << file.content;
  out.close();
  if (!out) fail(file.path, "write", last_error());
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream in(path, std::ios::binary);
  std::string text;
  std::array<char, 1 << 16> block{};
  while (in.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), in.gcount());
    if (text.size() > largest_file) throw InputError(path.string() + ": larger than 1 GiB");
  }
  if (!in.eof()) fail(path, "read", last_error());
  return text;
}

void write_files(const std::vector<OutputFile>& files) {
  const Uninterrupted whole;
  std::error_code error;
  try {
    for (const OutputFile& file : files) write_draft(file);
    for (const OutputFile& file : files) {
      fs::rename(draft_of(file.path), file.path, error);
      if (error) fail(file.path, "write", error);
    }
  } catch (...) {
    for (const OutputFile& file : files) fs::remove(draft_of(file.path), error);
    throw;
  }
}

}  // namespace tdlemma
