#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tdlemma::fast {

using Index = std::ptrdiff_t;
using Doubles = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;
/// [neuron][word]: bit i of a neuron's words is its gate at the i-th input.
using GateBits = std::vector<std::uint64_t>;

/// Neurons go across the vector lanes, this many to a tile, so that no size needs to be round.
inline constexpr Index tile_width = 16;
inline constexpr Index word_bits = 64;

constexpr Index count_of(Index items, Index per_group) {
  return (items + per_group - 1) / per_group;
}

/// What the projection multiplies a move of this squared length by. An overflow must spread, and
/// not send the weights back to W(0).
inline double projection_factor(double squared_length, double radius) {
  if (!std::isfinite(squared_length)) return NAN;
  return squared_length > radius * radius ? radius / std::sqrt(squared_length) : 1;
}

/// The network's state. Weights are [tile][feature][lane]; the lanes beyond the width are all 0.
struct Tiles {
  Index pairs = 0;
  Index dimension = 0;
  Index width = 0;
  Doubles inputs;             ///< [pair][feature]
  Doubles transposed_inputs;  ///< [feature][pair]
  Doubles output;             ///< [neuron]: b_r/√m
  Doubles initial;            ///< W(0)
  Doubles moved;              ///< W − W(0)
  Doubles sum;                ///< of `moved` over the iterates so far

  Index count() const { return count_of(width, tile_width); }
  Index words() const { return count_of(pairs, word_bits); }
  Index tile_size() const { return dimension * tile_width; }
  Index place(Index neuron, Index feature) const {
    return neuron / tile_width * tile_size() + feature * tile_width + neuron % tile_width;
  }
  GateBits closed_gates() const { return GateBits(count() * tile_width * words()); }
};

struct TileRange {
  Index begin;
  Index end;
};

/// A gate whose pre-activation is within reach of 0. See tracking.hpp for what the fields sum to.
struct Watched {
  double initial;  ///< W_r(0)·x
  double base;
  double correction = 0;
  double sum_correction = 0;
  std::int32_t neuron = 0;
  std::int16_t pair = 0;
  bool is_open = false;
  float sign = 0;  ///< b_r
  // A neuron's watched gates are adjacent: this many come before, and it has this many in all.
  std::int16_t rank = 0;
  std::int16_t siblings = 0;
};

}  // namespace tdlemma::fast
