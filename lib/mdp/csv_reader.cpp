#include "mdp/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <map>
#include <span>

#include "mdp/input_error.hpp"

namespace tdlemma {
namespace {

enum Column { from, action, to, probability, reward, column_count };
constexpr std::array<std::string_view, column_count> column_names{
    "idstatefrom", "idaction", "idstateto", "probability", "reward"};
constexpr int last_header_line = 100;
constexpr std::size_t most_pairs = 20'000'000;

std::vector<std::string> cells_of(std::string_view line, char separator) {
  using Splitter = boost::escaped_list_separator<char>;
  std::vector<std::string> cells;
  for (const std::string& cell : boost::tokenizer<Splitter, std::string_view::iterator>(
           line, Splitter("", {separator}, "\""))) {
    cells.push_back(
        boost::trim_copy_if(cell, [](char letter) { return letter == ' ' || letter == '\t'; }));
  }
  return cells;
}

/// In lower case, with nothing but its letters and digits, which also drops a byte-order mark.
std::string plain_name(std::string name) {
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return name;
}

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& source) : rest_(text), source_(source) {}

  SparseProblem read() && {
    find_header();
    while (const auto line = next_line()) {
      const std::vector<std::string> cells = cells_of(*line, separator_);
      if (!std::ranges::all_of(cells, &std::string::empty)) read_row(cells);
    }
    if (!doubtful_comma_.empty() && !has_sure_comma_) throw InputError(doubtful_comma_);
    if (pairs_.empty()) throw InputError(source_ + ": there are no rows under the header");
    return assemble();
  }

 private:
  std::string message(std::string_view cause) const {
    return fmt::format("{}: line {}: {}", source_, line_number_, cause);
  }
  [[noreturn]] void fail(std::string_view cause) const { throw InputError(message(cause)); }

  std::optional<std::string_view> next_line() {
    if (rest_.empty()) return std::nullopt;
    const std::string_view line = rest_.substr(0, std::ranges::find_if(rest_, [](char c) {
                                                    return c == '\r' || c == '\n';
                                                  }) - rest_.begin());
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++line_number_;
    return line;
  }

  /// Whatever stands above the line that names the columns is a title.
  void find_header() {
    std::string nearest = "none of them was found";
    std::size_t most_found = 0;
    for (auto line = next_line(); line && line_number_ <= last_header_line; line = next_line()) {
      if (line->find('\0') != std::string_view::npos)
        fail("this is not UTF-8 text; save the file as CSV UTF-8");
      for (const char separator : {',', ';', '\t', '|'}) {
        std::vector<std::string> names = cells_of(*line, separator);
        std::ranges::transform(names, names.begin(), plain_name);
        const auto is_named = [&](std::string_view name) {
          return std::ranges::count(names, name) > 0;
        };
        const auto found = static_cast<std::size_t>(std::ranges::count_if(column_names, is_named));
        if (found == column_count) return take_header(names, separator);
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

  void take_header(const std::vector<std::string>& names, char separator) {
    separator_ = separator;
    header_length_ = names.size();
    for (int column = 0; column < column_count; ++column) {
      if (std::ranges::count(names, column_names[column]) > 1)
        fail(fmt::format("the column {} is given twice", column_names[column]));
      places_[column] = std::ranges::find(names, column_names[column]) - names.begin();
    }
  }

  Rational number(const std::vector<std::string>& cells, Column column) {
    std::string cell = cells[places_[column]];
    const auto described = [&] {
      return fmt::format("{} is {}", column_names[column], quoted_excerpt(cells[places_[column]]));
    };
    has_point_ = has_point_ || cell.find('.') != std::string::npos;
    if (const auto comma = cell.find(','); comma != std::string::npos) {
      has_comma_ = true;
      const bool may_group_thousands =
          separator_ != ';' && cell.size() - comma == 4 && cell.find_first_of("123456789") < comma;
      has_sure_comma_ = has_sure_comma_ || !may_group_thousands;
      if (doubtful_comma_.empty())
        doubtful_comma_ = message(
            described() +
            ", whose comma may mark decimals or thousands; write it with a point, or with none");
      cell[comma] = '.';
    }
    if (has_point_ && has_comma_)
      fail(
          described() +
          ", and the file's numbers have both points and commas; leave out the thousands separators");
    if (auto value = Rational::parse(cell)) return *value;
    fail(described() + ", which is not a number");
  }

  std::int64_t id(const std::vector<std::string>& cells, Column column) {
    const Rational value = number(cells, column);
    if (!value.is_integer() || value.height() > 53)
      fail(fmt::format("{} is {}, which is not a whole number", column_names[column],
                       quoted_excerpt(cells[places_[column]])));
    return std::llround(value.approx());
  }

  void read_row(const std::vector<std::string>& cells) {
    const bool overflows =
        cells.size() > header_length_ &&
        !std::ranges::all_of(std::span(cells).subspan(header_length_), &std::string::empty);
    if (overflows || cells.size() <= std::ranges::max(places_)) {
      fail(fmt::format("there are {} cells, and the header has {}", cells.size(), header_length_));
    }
    const std::int64_t state = id(cells, from);
    SparseProblem::Pair& pair = pairs_[{state, id(cells, action)}];
    const int next = states_.emplace(id(cells, to), states_.size()).first->second;
    states_.emplace(state, states_.size());
    const Rational weight = number(cells, probability);
    if (weight < 0) fail(fmt::format("the probability {} is negative", weight.text()));
    add_step(pair, {next, weight}, number(cells, reward));
  }

  /// States and actions go in the order of their ids. A state with no rows is terminal.
  SparseProblem assemble() {
    SparseProblem problem;
    std::vector<int> index_of(states_.size());
    for (const auto& [name, first_seen] : states_) {
      index_of[first_seen] = static_cast<int>(problem.states.size());
      problem.states.push_back({name, 0, true});
    }
    for (auto& [key, pair] : pairs_) {
      if (const std::string flaw = finish_pair(pair); !flaw.empty())
        throw InputError(
            fmt::format("{}: state {}, action {}: {}", source_, key.first, key.second, flaw));
      pair.state = index_of[states_[key.first]];
      pair.action = key.second;
      for (SparseProblem::Step& step : pair.steps) step.next = index_of[step.next];
      problem.states[pair.state] = {key.first};
      problem.pairs.push_back(std::move(pair));
    }
    const int actions = problem.most_actions();
    const std::int64_t first_action =
        std::ranges::min_element(problem.pairs, {}, &SparseProblem::Pair::action)->action;
    for (int s = 0; s < std::ssize(problem.states); ++s) {
      for (int a = 0; problem.states[s].is_terminal && a < actions; ++a)
        problem.pairs.push_back({s, first_action + a, 0, 1, {{s, 1}}});
      if (problem.pairs.size() > most_pairs)
        throw InputError(source_ + ": more than 20,000,000 state-action pairs");
    }
    std::ranges::stable_sort(problem.pairs, {}, &SparseProblem::Pair::state);
    return problem;
  }

  std::string_view rest_;
  const std::string& source_;
  int line_number_ = 0;
  char separator_ = ',';
  std::size_t header_length_ = 0;
  std::array<std::size_t, column_count> places_{};
  bool has_point_ = false;
  bool has_comma_ = false;
  bool has_sure_comma_ = false;
  std::string doubtful_comma_;
  std::map<std::int64_t, int> states_;  ///< each id's place in the order first seen
  std::map<std::pair<std::int64_t, std::int64_t>, SparseProblem::Pair> pairs_;
};

}  // namespace

SparseProblem parse_transition_csv(std::string_view text, const std::string& source) {
  return TableReader(text, source).read();
}

}  // namespace tdlemma
