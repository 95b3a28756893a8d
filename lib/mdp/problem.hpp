#pragma once

#include <cstddef>
#include <vector>

#include "numeric/rational.hpp"

namespace tdlemma {

/// An MDP, a policy and a network as exact data. Arrays are flat, last index fastest, and the pair
/// (s, a) has the index s·actions + a. Probabilities are weights: each law is divided by its sum.
struct Problem {
  int states = 1;
  int actions = 1;
  int dimension = 0;
  int width = 0;

  Rational gamma;
  Numbers transitions;  ///< [state][action][next state]
  Numbers rewards;      ///< [state][action]
  Numbers policy;       ///< [state][action]
  Numbers start;        ///< [state]: where the chain begins, and restarts after an episode
  Numbers terminal;     ///< [state]: 1 where an episode ends, and the value is 0

  Numbers features;  ///< [state][action][dimension], or empty
  Numbers weights;   ///< W(0) as [neuron][dimension], or empty
  Numbers signs;     ///< [neuron]
  Rational radius;   ///< B

  int pairs() const { return states * actions; }
  bool is_terminal(std::ptrdiff_t state) const { return !terminal[state].is_zero(); }
};

}  // namespace tdlemma
