#include "cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "mdp/files.hpp"
#include "mdp/input_error.hpp"
#include "numeric/random.hpp"
#include "reports/csv.hpp"
#include "reports/html.hpp"

namespace tdlemma {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("--out: the folder's name is empty");
  std::error_code ignored;
  fs::path existing = fs::absolute(path_);
  while (!fs::exists(existing, ignored)) existing = existing.parent_path();
  if (!fs::is_directory(existing) || access(existing.c_str(), W_OK) != 0) {
    throw InputError(
        fmt::format("--out: {} is not a folder that can be written to", existing.string()));
  }
}

void OutputFolder::save(Results& results) const {
  results.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
  std::vector<OutputFile> files;
  // A name that follows the content never replaces another run's witness.
  const auto place = [&](Witness& witness, std::string name) {
    std::ranges::replace(name, '/', '-');
    const auto digest = static_cast<std::uint32_t>(Random(0).fork(witness.document)());
    witness.path = (path_ / "witnesses" / fmt::format("{}.{:08x}.json", name, digest)).string();
    if (std::ranges::count(files, fs::path(witness.path), &OutputFile::path) > 0) return;
    files.push_back({witness.path, witness.document});
  };
  for (ClaimResult& claim : results.claims) {
    if (claim.smallest) place(*claim.smallest, claim.id);
    if (claim.worst) place(*claim.worst, claim.id);
    for (auto& [name, witness] : claim.without)
      place(witness, fmt::format("{}.without-{}", claim.id, name));
  }
  for (const Table& table : results.tables)
    files.push_back({path_ / (table.name + ".csv"), table_csv(table)});
  files.push_back({report_path(), html_report(results)});
  files.push_back({path_ / "results.json", results_to_json(results)});
  write_files(files);
}

}  // namespace tdlemma
