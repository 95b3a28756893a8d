#pragma once

#include <chrono>
#include <filesystem>

#include "check/results.hpp"

namespace tdlemma {

/// The folder that a run's results go to.
class OutputFolder {
 public:
  /// Throws InputError now, rather than after the run, if it cannot be written to.
  explicit OutputFolder(std::filesystem::path path);

  /// Notes the time taken and the witnesses' paths, then writes the witnesses, results.json and
  /// report.html.
  void save(Results& results) const;

  std::string report_path() const { return (path_ / "report.html").string(); }

 private:
  std::filesystem::path path_;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
};

}  // namespace tdlemma
