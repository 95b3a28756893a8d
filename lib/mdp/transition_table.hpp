#pragma once

#include <map>

#include "mdp/sparse_problem.hpp"

namespace tdlemma {

/// Makes a problem of transitions that come in any order, under any ids.
class TransitionTable {
 public:
  struct Row {
    std::int64_t from;
    std::int64_t action;
    std::int64_t to;
    Rational probability;
    Rational reward;
  };
  void add(const Row& row);

  /// States and actions go in the order of their ids. A state with no rows is terminal. Throws
  /// InputError, with `source` as the table's name.
  SparseProblem problem(const std::string& source) &&;

 private:
  std::map<std::int64_t, int> states_;  ///< each id's place in the order first seen
  std::map<std::pair<std::int64_t, std::int64_t>, SparseProblem::Pair> pairs_;
};

}  // namespace tdlemma
