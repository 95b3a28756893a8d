#include "mdp/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "io/csv_record.hpp"
#include "io/input_error.hpp"
#include "mdp/transition_table.hpp"

namespace tdlemma {
namespace {

enum Column { from, action, to, probability, reward, column_count };
constexpr std::array<std::string_view, column_count> column_names{
    "idstatefrom", "idaction", "idstateto", "probability", "reward"};
constexpr int last_header_line = 100;

using Cells = std::vector<std::string_view>;

/// In lower case, with nothing but its letters and digits, which also drops a byte-order mark.
std::string plain_name(std::string_view cell) {
  std::string name(cell);
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return name;
}

bool are_blank(std::span<const std::string_view> cells) {
  return std::ranges::all_of(cells, &std::string_view::empty);
}

/// A point or a comma, as the file's numbers have used it so far.
struct Mark {
  char letter;
  bool is_decimal = false;  ///< in some number it can only mark the decimals
  std::string doubt;        ///< about the first in which it could also mark thousands

  bool is_seen() const { return is_decimal || !doubt.empty(); }
};

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& source) : rest_(text), source_(source) {}

  SparseProblem read() && {
    find_header();
    while (!rest_.empty()) {
      const CsvRecord record = dialect_.first_record(rest_);
      if (!are_blank(record.cells)) read_row(record.cells);
      pass(record);
    }
    for (const Mark& mark : marks_) {
      if (!mark.doubt.empty() && !mark.is_decimal) throw InputError(mark.doubt);
    }
    return std::move(table_).problem(source_);
  }

 private:
  std::string message(std::string_view cause) const {
    return fmt::format("{}: line {}: {}", source_, line_number_, cause);
  }
  [[noreturn]] void fail(std::string_view cause) const { throw InputError(message(cause)); }

  void pass(const CsvRecord& record) {
    rest_.remove_prefix(record.length);
    line_number_ += record.lines;
  }

  /// Whatever stands above the line that names the columns is a title.
  void find_header() {
    std::string nearest = "none of them was found";
    std::size_t most_found = 0;
    for (; !rest_.empty() && line_number_ <= last_header_line; pass(dialect_.first_record(rest_))) {
      for (const CsvDialect& dialect : csv_dialects) {
        const CsvRecord record = dialect.first_record(rest_);
        if (rest_.substr(0, record.length).find('\0') != std::string_view::npos)
          fail("this is not UTF-8 text; save the file as CSV UTF-8");
        std::vector<std::string> names(record.cells.size());
        std::ranges::transform(record.cells, names.begin(), plain_name);
        const auto is_named = [&](std::string_view name) {
          return std::ranges::count(names, name) > 0;
        };
        const auto found = static_cast<std::size_t>(std::ranges::count_if(column_names, is_named));
        if (found == column_count) {
          take_header(names, dialect);
          return pass(record);
        }
        if (found <= most_found) continue;
        most_found = found;
        nearest = fmt::format("line {} lacks {}", line_number_,
                              *std::ranges::find_if_not(column_names, is_named));
      }
    }
    throw InputError(fmt::format(
        "{}: expected JSON, or CSV with the columns idstatefrom, idaction, idstateto, probability and reward; {}",
        source_, nearest));
  }

  void take_header(const std::vector<std::string>& names, const CsvDialect& dialect) {
    dialect_ = dialect;
    header_length_ = names.size();
    for (int column = 0; column < column_count; ++column) {
      if (std::ranges::count(names, column_names[column]) > 1)
        fail(fmt::format("the column {} is given twice", column_names[column]));
      places_[column] = std::ranges::find(names, column_names[column]) - names.begin();
    }
  }

  std::string describe(const Cells& cells, Column column) const {
    return fmt::format("{} is {}", column_names[column], quoted_excerpt(cells[places_[column]]));
  }

  /// Files with semicolons come from where decimals have commas, and the others from where they
  /// have points.
  void note_mark(Mark& mark, const Cells& cells, Column column) const {
    const std::string_view cell = cells[places_[column]];
    const std::size_t at = cell.find(mark.letter);
    if (at == std::string_view::npos) return;
    const bool may_group_thousands =
        (mark.letter == '.') == (dialect_.separator == ';') && cell.size() - at == 4 &&
        cell.find_first_of("123456789") < at &&
        cell.find_first_of("eE") == std::string_view::npos && column != probability;
    if (!may_group_thousands) {
      mark.is_decimal = true;
    } else if (mark.doubt.empty()) {
      mark.doubt = message(fmt::format(
          "{}, whose \"{}\" may mark decimals or thousands; write it with another number of decimals, or with none",
          describe(cells, column), mark.letter));
    }
  }

  Rational number(const Cells& cells, Column column) {
    for (Mark& mark : marks_) note_mark(mark, cells, column);
    if (std::ranges::all_of(marks_, &Mark::is_seen))
      fail(
          describe(cells, column) +
          ", and the file's numbers have both points and commas; leave out the thousands separators");
    std::string cell(cells[places_[column]]);
    std::ranges::replace(cell, ',', '.');
    if (auto value = Rational::parse(cell)) return *value;
    fail(describe(cells, column) + ", which is not a number");
  }

  std::int64_t id(const Cells& cells, Column column) {
    const Rational value = number(cells, column);
    if (!value.is_integer() || value.height() > 53)
      fail(describe(cells, column) + ", which is not a whole number");
    return std::llround(value.approx());
  }

  void read_row(const Cells& cells) {
    const bool overflows =
        cells.size() > header_length_ && !are_blank(std::span(cells).subspan(header_length_));
    if (overflows || cells.size() <= std::ranges::max(places_)) {
      fail(fmt::format(
          "there are {} cells, and the header has {}{}", cells.size(), header_length_,
          overflows
              ? "; an index column needs a header cell, and a number with a separator in it needs quotes"
              : ""));
    }
    const TransitionTable::Row row{id(cells, from), id(cells, action), id(cells, to),
                                   number(cells, probability), number(cells, reward)};
    if (const std::string flaw = flaw_in_probability(row.probability); !flaw.empty()) fail(flaw);
    table_.add(row);
  }

  std::string_view rest_;
  const std::string& source_;
  int line_number_ = 1;
  CsvDialect dialect_ = csv_dialects.front();
  std::size_t header_length_ = 0;
  std::array<std::size_t, column_count> places_{};
  std::array<Mark, 2> marks_{{{'.'}, {','}}};
  TransitionTable table_;
};

}  // namespace

SparseProblem parse_transition_csv(std::string_view text, const std::string& source) {
  return TableReader(text, source).read();
}

}  // namespace tdlemma
