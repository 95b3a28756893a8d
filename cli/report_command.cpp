#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "check/shards.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "io/json.hpp"
#include "reports/baseline.hpp"
#include "reports/escape.hpp"
#include "reports/exports.hpp"
#include "reports/wording.hpp"

namespace tdlemma {
namespace {

Results load_run(const std::vector<std::string>& paths) {
  std::vector<std::pair<std::string, Results>> parts;
  for (std::filesystem::path path : paths) {
    if (std::error_code ignored; is_directory(path, ignored)) path /= "results.json";
    parts.emplace_back(path.string(), parse_results(read_file(path), path.string()));
  }
  return merge_shards(std::move(parts));
}

std::string changes_text(const std::vector<Change>& changes, bool as_markdown) {
  std::string text = changes.empty() ? "Nothing changed.\n" : "";
  for (const Change& change : changes) {
    const std::string line =
        fmt::format("{}{}: {}", change.is_worse ? "WORSE " : "", change.subject, change.text);
    text += fmt::format("- {}\n", as_markdown ? escape_markdown(line) : line);
  }
  return text;
}

}  // namespace

int report_command(const Options& options) {
  const OutputFolder folder(options.out.value());
  Results results = load_run(options.result_files);
  std::vector<Change> changes;
  if (options.baseline) changes = changes_since(load_run({*options.baseline}), results);

  std::vector<OutputFile> files = figure_files(results);
  files.push_back({"summary.md", markdown_summary(results)});
  if (options.baseline)
    files.back().content += "\n## Since the baseline\n\n" + changes_text(changes, true);
  files.push_back({"table.tex", latex_table(results)});
  folder.place_witnesses(results);
  files.push_back({"junit.xml", junit_xml(results)});
  folder.write(results, std::move(files));

  if (options.json) {
    Json json = Json::parse(results_to_json(results));
    if (options.baseline) json["changes"] = Json::array();
    for (const Change& change : changes)
      json["changes"].push_back(
          {{"subject", change.subject}, {"text", change.text}, {"worse", change.is_worse}});
    std::cout << readable_json(json);
  } else {
    std::cout << summary_text(results) << '\n'
              << (options.baseline ? changes_text(changes, false) : "")
              << "Report: " << folder.report_path() << '\n';
  }
  if (!options.baseline) return results.exit_status();
  return std::ranges::any_of(changes, &Change::is_worse) ? 1 : 0;
}

}  // namespace tdlemma
