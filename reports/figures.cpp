#include <fmt/format.h>

#include <set>

#include "reports/csv.hpp"
#include "reports/escape.hpp"
#include "reports/exports.hpp"
#include "reports/plot.hpp"

namespace tdlemma {

std::vector<OutputFile> figure_files(const Results& results) {
  std::vector<OutputFile> files;
  std::set<std::string> taken;
  const auto add = [&](const std::string& prefix, const std::vector<Table>& tables) {
    for (const Table& table : tables) {
      std::string name = file_name(prefix + table.name);
      while (!taken.insert(name).second) name += '-';
      files.push_back({fmt::format("figures/{}.csv", name), table_csv(table)});
      if (!table.plotted.empty())
        files.push_back({fmt::format("figures/{}.svg", name), plot_svg(table, true)});
    }
  };
  add("", results.tables);
  if (results.guard) add("", results.guard->tables);
  for (const ClaimResult& claim : results.claims) add(claim.id + '.', claim.tables);
  return files;
}

}  // namespace tdlemma
