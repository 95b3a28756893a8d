#include "reports/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace tdlemma {
namespace {

std::string text_cell(std::string_view text) {
  // A spreadsheet would run a cell that begins like a formula.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\"\r\n") == std::string::npos ? cell : fmt::format("\"{}\"", cell);
}

}  // namespace

std::string table_csv(const Table& table) {
  const bool is_labelled = !table.row_labels.empty();
  std::vector<std::string> cells(is_labelled ? 1 : 0, "run");
  for (const std::string& column : table.columns) cells.push_back(text_cell(column));
  std::string text = fmt::format("{}\n", fmt::join(cells, ","));
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    cells.clear();
    if (is_labelled) cells.push_back(text_cell(table.row_labels[i]));
    for (const double value : table.rows[i])
      cells.push_back(std::isnan(value) ? "" : fmt::format("{}", value));
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

}  // namespace tdlemma
