#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace tdlemma {

struct CsvRecord {
  std::vector<std::string_view> cells;  ///< without the spaces and quotes around them
  std::size_t length = 0;               ///< in the text, with the end of the line
  int lines = 1;                        ///< more if a quoted cell has line breaks
};

struct CsvDialect {
  char separator;
  /// The record that the text begins with. A quote counts only if it encloses a whole cell.
  CsvRecord (*first_record)(std::string_view text);
};

extern const std::array<CsvDialect, 4> csv_dialects;

}  // namespace tdlemma
