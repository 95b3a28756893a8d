#include "io/csv_record.hpp"

#include <algorithm>
#include <tao/pegtl.hpp>

namespace tdlemma {
namespace {

namespace peg = tao::pegtl;

using Spaces = peg::star<peg::one<' '>>;
using Quote = peg::one<'"'>;
using Quoted =
    peg::seq<Spaces, Quote, peg::star<peg::sor<peg::not_one<'"'>, peg::two<'"'>>>, Quote, Spaces>;
template <char separator>
using InCell = peg::not_one<separator, '\r', '\n'>;
template <char separator>
struct Cell
    : peg::sor<peg::seq<Quoted, peg::not_at<InCell<separator>>>, peg::star<InCell<separator>>> {};
template <char separator>
using Record = peg::seq<peg::list<Cell<separator>, peg::one<separator>>, peg::opt<peg::one<'\r'>>,
                        peg::opt<peg::one<'\n'>>>;

template <class Rule>
struct Collect : peg::nothing<Rule> {};
template <char separator>
struct Collect<Cell<separator>> {
  static void apply(const auto& matched, CsvRecord& record) {
    constexpr std::string_view padding = " \t\"";
    std::string_view cell = matched.string_view();
    record.lines += static_cast<int>(std::ranges::count(cell, '\n'));
    cell = cell.substr(0, cell.find_last_not_of(padding) + 1);
    record.cells.push_back(cell.substr(std::min(cell.find_first_not_of(padding), cell.size())));
  }
};

template <char separator>
CsvRecord read_record(std::string_view text) {
  peg::memory_input<peg::tracking_mode::lazy> input(text.data(), text.size(), "");
  CsvRecord record;
  peg::parse<Record<separator>, Collect>(input, record);
  record.length = text.size() - input.size();
  return record;
}

}  // namespace

const std::array<CsvDialect, 4> csv_dialects{{{',', read_record<','>},
                                              {';', read_record<';'>},
                                              {'\t', read_record<'\t'>},
                                              {'|', read_record<'|'>}}};

}  // namespace tdlemma
