#include "cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "io/files.hpp"
#include "io/input_error.hpp"
#include "numeric/random.hpp"
#include "reports/csv.hpp"
#include "reports/escape.hpp"
#include "reports/html.hpp"

namespace tdlemma {

namespace {

namespace fs = std::filesystem;

void for_each_witness(auto& results, auto visit) {
  for (auto& claim : results.claims) {
    if (claim.smallest) visit(*claim.smallest, claim.id);
    if (claim.worst) visit(*claim.worst, claim.id);
    for (auto& [name, witness] : claim.without)
      visit(witness, fmt::format("{}.without-{}", claim.id, name));
  }
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("--out: the folder's name is empty");
  std::error_code ignored;
  fs::path existing = fs::absolute(path_);
  while (!fs::exists(existing, ignored)) existing = existing.parent_path();
  if (!fs::is_directory(existing) || access(existing.c_str(), W_OK) != 0) {
    throw InputError(
        fmt::format("--out: {} is not a folder that can be written to", existing.string()));
  }
  if (const fs::path earlier = path_ / "results.json";
      fs::is_regular_file(earlier, ignored) &&
      read_file(earlier).find("\"tdlemma-results/") == std::string::npos) {
    throw InputError(
        fmt::format("--out: {} is not tdlemma's, and would be replaced", earlier.string()));
  }
}

void OutputFolder::save(Results& results) const {
  results.seconds = since_opened_.seconds();
  std::vector<OutputFile> files;
  if (results.command == "train") {
    for (const Table& table : results.tables)
      files.push_back({table.name + ".csv", table_csv(table)});
  }
  place_witnesses(results);
  write(results, std::move(files));
}

void OutputFolder::place_witnesses(Results& results) const {
  // A name that follows the content never replaces another run's witness.
  for_each_witness(results, [&](Witness& witness, const std::string& name) {
    const auto digest = static_cast<std::uint32_t>(Random(0).fork(witness.document)());
    witness.path =
        (path_ / "witnesses" / fmt::format("{}.{:08x}.json", file_name(name), digest)).string();
  });
}

void OutputFolder::write(const Results& results, std::vector<OutputFile> files) const {
  files.push_back({"report.html", html_report(results)});
  files.push_back({"results.json", results_to_json(results)});
  for (OutputFile& file : files) file.path = path_ / file.path;
  for_each_witness(results, [&](const Witness& witness, const std::string&) {
    if (std::ranges::count(files, fs::path(witness.path), &OutputFile::path) == 0)
      files.push_back({witness.path, witness.document});
  });
  write_files(files);
}

}  // namespace tdlemma
