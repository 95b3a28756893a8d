#include "fast/dense.hpp"

#include <algorithm>
#include <numeric>

#include "fast/chunks.hpp"

namespace tdlemma::fast {

DenseStepper::DenseStepper(Tiles& tiles, double radius, Index most_rows)
    : tiles_(tiles),
      radius_(radius),
      pending_{.gate_words = count_of(most_rows, word_bits)},
      gates_(tiles.count() * tile_width * pending_.gate_words),
      inputs_(most_rows * tiles.dimension) {}

void DenseStepper::pass(const double* inputs, Index rows) {
  const Chunks chunks(tiles_, rows);
  const Index size = rows + extra_count;
  sums_.assign(chunks.size() * size, 0);
  chunks.run([&](Index chunk, TileRange range) {
    advance(tiles_, range, pending_, inputs, rows, gates_.data(), &sums_[chunk * size]);
  });
  for (Index chunk = 1; chunk < chunks.size(); ++chunk) {
    for (Index i = 0; i < size; ++i) sums_[i] += sums_[chunk * size + i];
  }
  pending_ = {.gate_words = pending_.gate_words};
  rows_ = rows;
}

void DenseStepper::evaluate(std::span<const Index> pairs, double* values) {
  const Index d = tiles_.dimension;
  const Index rows = std::ssize(pairs);
  const bool is_every_pair = rows == tiles_.pairs &&
                             std::ranges::adjacent_find(pairs, std::greater_equal()) == pairs.end();
  for (Index i = 0; !is_every_pair && i < rows; ++i) {
    std::copy_n(&tiles_.inputs[pairs[i] * d], d, &inputs_[i * d]);
  }
  pass(is_every_pair ? tiles_.inputs.data() : inputs_.data(), rows);
  for (Index i = 0; i < rows; ++i) values[pairs[i]] = sums_[i];
}

void DenseStepper::step_all(const double* increments) {
  const double squares = Chunks(tiles_, tiles_.pairs).sum([&](TileRange range) {
    return combine(tiles_, range, gates_.data(), {tiles_.moved.data(), 1, 0, increments});
  });
  pending_.scale = projection_factor(squares, radius_);
}

void DenseStepper::step_one(Index pair, double increment) {
  const double* input = &tiles_.inputs[pair * tiles_.dimension];
  const double* extras = &sums_[rows_];
  const double kernel =
      extras[open_share] * std::inner_product(input, input + tiles_.dimension, input, 0.0);
  const double squares =
      extras[squared_distance] + increment * (2 * extras[moved_value] + increment * kernel);
  pending_ = {projection_factor(squares, radius_), increment, input, pending_.gate_words};
}

void DenseStepper::settle() {
  if (pending_.scale != 1 || pending_.increment != 0) pass(nullptr, 0);
}

}  // namespace tdlemma::fast
