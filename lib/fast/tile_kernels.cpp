#include "fast/tile_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast/tile_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tdlemma::fast::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> real;
constexpr hn::RebindToUnsigned<decltype(real)> whole;
using Vec = hn::Vec<decltype(real)>;
constexpr Index lanes = hn::MaxLanes(real);
constexpr Index vectors = tile_width / lanes;
/// As many rows as keep their sums in registers.
constexpr Index block_rows = std::max<Index>((lanes == 8 ? 16 : 12) / vectors, 1);

using Words = std::array<std::uint64_t, tile_width>;

double total(Vec v) { return hn::GetLane(hn::SumOfLanes(real, v)); }

/// Grows, and is never cleared. Each use has its own `slot`.
template <int slot>
double* scratch(Index size) {
  thread_local Doubles buffer;
  if (std::ssize(buffer) < size) buffer.resize(size);
  return buffer.data();
}

template <Index rows>
HWY_INLINE void multiply_block(const double* a, Index depth, const double* b, double* out) {
  std::array<Vec, rows * vectors> sums;
  HWY_UNROLL(16)
  for (Vec& sum : sums) sum = hn::Zero(real);
  for (Index k = 0; k < depth; ++k) {
    HWY_UNROLL(8)
    for (Index i = 0; i < rows; ++i) {
      const Vec factor = hn::Set(real, a[i * depth + k]);
      HWY_UNROLL(8)
      for (Index v = 0; v < vectors; ++v) {
        Vec& sum = sums[i * vectors + v];
        sum = hn::MulAdd(factor, hn::Load(real, b + k * tile_width + v * lanes), sum);
      }
    }
  }
  HWY_UNROLL(16)
  for (Index i = 0; i < rows * vectors; ++i) hn::Store(sums[i], real, out + i * lanes);
}

/// out[row][lane] = Σ_k a[row][k]·b[k][lane].
template <Index block = block_rows>
HWY_INLINE void multiply(const double* a, Index rows, Index depth, const double* b, double* out) {
  for (; rows >= block; rows -= block, a += block * depth, out += block * tile_width) {
    multiply_block<block>(a, depth, b, out);
  }
  if constexpr (block > 1) multiply<block / 2>(a, rows, depth, b, out);
}

HWY_INLINE Words load_words(const std::uint64_t* gates, Index tile, Index words, Index word) {
  Words bits;
  if (words == 1) {
    std::copy_n(gates + tile * tile_width, tile_width, bits.begin());
  } else {
    for (Index r = 0; r < tile_width; ++r) bits[r] = gates[(tile * tile_width + r) * words + word];
  }
  return bits;
}

HWY_INLINE void store_words(const Words& bits, std::uint64_t* gates, Index tile, Index words,
                            Index word) {
  if (words == 1) {
    std::ranges::copy(bits, gates + tile * tile_width);
  } else {
    for (Index r = 0; r < tile_width; ++r) gates[(tile * tile_width + r) * words + word] = bits[r];
  }
}

HWY_INLINE auto bit_is_set(const std::uint64_t* words, Index bit) {
  return hn::RebindMask(
      real, hn::TestBit(hn::LoadU(whole, words), hn::Set(whole, std::uint64_t{1} << bit)));
}

template <class Bits, class Mask>
HWY_INLINE Bits with_bit(Bits bits, Mask mask, Index bit) {
  return hn::Or(bits, hn::IfThenElseZero(hn::RebindMask(whole, mask),
                                         hn::Set(whole, std::uint64_t{1} << bit)));
}

HWY_INLINE void add_to(double* sum, Vec a, Vec b) {
  hn::Store(hn::MulAdd(a, b, hn::Load(real, sum)), real, sum);
}

/// One tile of Σ_x coefficients(x)·∇Q(x).
void backpropagate(const Tiles& tiles, Index tile, const std::uint64_t* gates,
                   const double* coefficients, double* flow, double* out) {
  for (Index word = 0; word < tiles.words(); ++word) {
    const Words bits = load_words(gates, tile, tiles.words(), word);
    const Index first = word * word_bits;
    const Index rows = std::min(word_bits, tiles.pairs - first);
    for (Index r = 0; r < tile_width; r += lanes) {
      const Vec output = hn::Load(real, &tiles.output[tile * tile_width + r]);
      for (Index i = 0; i < rows; ++i) {
        const Vec weight = output * hn::Set(real, coefficients[first + i]);
        hn::Store(hn::IfThenElseZero(bit_is_set(&bits[r], i), weight), real,
                  flow + (first + i) * tile_width + r);
      }
    }
  }
  multiply(tiles.transposed_inputs.data(), tiles.dimension, tiles.pairs, flow, out);
}

/// Adds a tile's outputs at up to a word's inputs to their vectors of sums, and returns its gates.
HWY_INLINE Words activate(const double* hidden, Index rows, const double* outputs, double* sums) {
  std::array<hn::Vec<decltype(whole)>, vectors> bits;
  for (auto& word : bits) word = hn::Zero(whole);
  for (Index i = 0; i < rows; ++i) {
    Vec sum = hn::Load(real, sums + i * lanes);
    HWY_UNROLL(8)
    for (Index v = 0; v < vectors; ++v) {
      const Vec z = hn::Load(real, hidden + i * tile_width + v * lanes);
      bits[v] = with_bit(bits[v], z > hn::Zero(real), i);
      sum = hn::MulAdd(hn::Load(real, outputs + v * lanes), hn::Max(z, hn::Zero(real)), sum);
    }
    hn::Store(sum, real, sums + i * lanes);
  }
  Words gates;
  for (Index v = 0; v < vectors; ++v) hn::StoreU(bits[v], whole, &gates[v * lanes]);
  return gates;
}

void list_watched(const Words& near, Index tile, Index first, const double* initial,
                  const double* moved, double factor, std::vector<Watched>& out) {
  for (Index r = 0; r < tile_width; ++r) {
    for (std::uint64_t bits = near[r]; bits != 0; bits &= bits - 1) {
      const Index i = std::countr_zero(bits);
      out.push_back({.initial = initial[i * tile_width + r],
                     .base = factor * moved[i * tile_width + r],
                     .neuron = static_cast<std::int32_t>(tile * tile_width + r),
                     .pair = static_cast<std::int16_t>(first + i)});
    }
  }
}

void measure_moves(const Tiles& tiles, const double* offset, double factor, ScanResult& result) {
  for (Index r = 0; r < tile_width; r += lanes) {
    Vec squares = hn::Zero(real);
    for (Index k = 0; k < tiles.dimension; ++k) {
      const Vec move = hn::Set(real, factor) * hn::Load(real, offset + k * tile_width + r);
      squares = hn::MulAdd(move, move, squares);
    }
    result.squared_distance += total(squares);
    result.largest_squared_move =
        std::max(result.largest_squared_move, hn::GetLane(hn::MaxOfLanes(real, squares)));
  }
}

using TileVectors = std::array<Vec, vectors>;

/// Applies a pending step tile by tile, and gathers the extras.
class Advance {
 public:
  Advance(Tiles& tiles, const Pass& pass, const double* inputs, std::uint64_t* gates)
      : tiles_(tiles),
        pass_(pass),
        pushed_(pass.step.input != nullptr ? pass.step.input : tiles.inputs.data()),
        first_input_(inputs != nullptr ? inputs : pushed_),
        counted_(inputs != nullptr ? 1 : 0),
        gates_(gates) {}

  /// Hands visit(feature, vector, weights) the tile's new weights. Returns its moves along the
  /// first input.
  template <class Visit>
  HWY_INLINE TileVectors update(Index tile, Visit visit) {
    const double* const initial = &tiles_.initial[tile * tiles_.tile_size()];
    double* const moved = &tiles_.moved[tile * tiles_.tile_size()];
    double* const sum = &tiles_.sum[tile * tiles_.tile_size()];
    const Words last = load_words(gates_, tile, pass_.gate_words, 0);
    const Vec scale = hn::Set(real, pass_.step.scale);
    const Vec counted = hn::Set(real, counted_);
    const Index d = tiles_.dimension;
    TileVectors push, along, squares;
    HWY_UNROLL(8)
    for (Index v = 0; v < vectors; ++v) {
      push[v] = hn::IfThenElseZero(bit_is_set(&last[v * lanes], 0),
                                   output(tile, v) * hn::Set(real, pass_.step.increment));
      along[v] = squares[v] = hn::Zero(real);
    }
    for (Index k = 0; k < d; ++k) {
      const Vec pushed = hn::Set(real, pushed_[k]);
      const Vec first = hn::Set(real, first_input_[k]);
      HWY_UNROLL(8)
      for (Index v = 0; v < vectors; ++v) {
        const Index at = k * tile_width + v * lanes;
        const Vec move = scale * hn::MulAdd(push[v], pushed, hn::Load(real, moved + at));
        visit(k, v, move + hn::Load(real, initial + at));
        hn::Store(move, real, moved + at);
        add_to(sum + at, counted, move);
        along[v] = hn::MulAdd(move, first, along[v]);
        squares[v] = hn::MulAdd(move, move, squares[v]);
      }
    }
    for (const Vec& square : squares) extras_[squared_distance] += square;
    return along;
  }

  HWY_INLINE Vec output(Index tile, Index v) const {
    return hn::Load(real, &tiles_.output[tile * tile_width + v * lanes]);
  }

  /// `open` is the output where the first input's gate is open, and 0 elsewhere.
  HWY_INLINE void count(Vec open, Vec along) {
    extras_[moved_value] = hn::MulAdd(open, along, extras_[moved_value]);
    extras_[open_share] = hn::MulAdd(open, open, extras_[open_share]);
  }

  HWY_INLINE void write_extras(double* out) const {
    for (Index i = 0; i < extra_count; ++i) out[i] = total(extras_[i]);
  }

 private:
  Tiles& tiles_;
  Pass pass_;
  const double* pushed_;
  const double* first_input_;
  double counted_;
  std::uint64_t* gates_;
  std::array<Vec, extra_count> extras_{hn::Zero(real), hn::Zero(real), hn::Zero(real)};
};

/// A sampled TD(0) step reads two inputs, whose sums never need to leave the registers.
void advance_two(Tiles& tiles, TileRange range, const Pass& pass, const double* inputs,
                 std::uint64_t* gates, double* out) {
  Advance advance(tiles, pass, inputs, gates);
  const double* const second_input = inputs + tiles.dimension;
  std::array values{hn::Zero(real), hn::Zero(real)};
  for (Index i = range.begin; i < range.end; ++i) {
    const Index tile = pass.is_backwards ? range.begin + range.end - 1 - i : i;
    TileVectors first, second;
    for (Index v = 0; v < vectors; ++v) first[v] = second[v] = hn::Zero(real);
    const TileVectors along = advance.update(tile, [&](Index k, Index v, Vec weights) HWY_ATTR {
      first[v] = hn::MulAdd(weights, hn::Set(real, inputs[k]), first[v]);
      second[v] = hn::MulAdd(weights, hn::Set(real, second_input[k]), second[v]);
    });
    Words bits;
    HWY_UNROLL(8)
    for (Index v = 0; v < vectors; ++v) {
      const auto is_open = first[v] > hn::Zero(real);
      const Vec open = hn::IfThenElseZero(is_open, advance.output(tile, v));
      values[0] = hn::MulAdd(open, first[v], values[0]);
      values[1] =
          hn::MulAdd(advance.output(tile, v), hn::Max(second[v], hn::Zero(real)), values[1]);
      advance.count(open, along[v]);
      hn::StoreU(with_bit(hn::Zero(whole), is_open, 0), whole, &bits[v * lanes]);
    }
    store_words(bits, gates, tile, pass.gate_words, 0);
  }
  for (Index i = 0; i < 2; ++i) out[i] = total(values[i]);
  advance.write_extras(out + 2);
}

void advance_many(Tiles& tiles, TileRange range, const Pass& pass, const double* inputs, Index rows,
                  std::uint64_t* gates, double* out) {
  // Several tiles share each word of inputs while it is in the cache.
  constexpr Index most_at_once = 8;
  const Index at_once = rows > word_bits ? most_at_once : 1;
  const Index d = tiles.dimension;
  double* const hidden =
      scratch<0>(word_bits * tile_width + rows * lanes + at_once * tiles.tile_size());
  double* const sums = hidden + word_bits * tile_width;
  double* const weights = sums + rows * lanes;
  std::fill_n(sums, rows * lanes, 0.0);
  Advance advance(tiles, pass, inputs, gates);
  std::array<TileVectors, most_at_once> along;
  for (Index begin = range.begin; begin < range.end; begin += at_once) {
    const Index count = std::min(at_once, range.end - begin);
    for (Index i = 0; i < count; ++i) {
      double* const buffer = weights + i * tiles.tile_size();
      along[i] = advance.update(begin + i, [&](Index k, Index v, Vec w) HWY_ATTR {
        hn::Store(w, real, buffer + k * tile_width + v * lanes);
      });
    }
    for (Index first = 0; first < rows; first += word_bits) {
      const Index word_rows = std::min(word_bits, rows - first);
      for (Index i = 0; i < count; ++i) {
        multiply(inputs + first * d, word_rows, d, weights + i * tiles.tile_size(), hidden);
        const Words bits = activate(hidden, word_rows, &tiles.output[(begin + i) * tile_width],
                                    sums + first * lanes);
        store_words(bits, gates, begin + i, pass.gate_words, first / word_bits);
        for (Index v = 0; first == 0 && v < vectors; ++v) {
          advance.count(
              hn::IfThenElseZero(bit_is_set(&bits[v * lanes], 0), advance.output(begin + i, v)),
              along[i][v]);
        }
      }
    }
  }
  for (Index i = 0; i < rows; ++i) out[i] = total(hn::Load(real, sums + i * lanes));
  advance.write_extras(out + rows);
}

}  // namespace

void advance(Tiles& tiles, TileRange range, const Pass& pass, const double* inputs, Index rows,
             std::uint64_t* gates, double* out) {
  if (rows == 2 && pass.is_sampled) {
    advance_two(tiles, range, pass, inputs, gates, out);
  } else {
    advance_many(tiles, range, pass, inputs, rows, gates, out);
  }
}

double combine(const Tiles& tiles, TileRange range, const std::uint64_t* gates,
               const Combination& combination) {
  double* const gradient = scratch<1>(tiles.tile_size() + tiles.pairs * tile_width);
  Vec squares = hn::Zero(real);
  for (Index tile = range.begin; tile < range.end; ++tile) {
    backpropagate(tiles, tile, gates, combination.coefficients, gradient + tiles.tile_size(),
                  gradient);
    double* const target = combination.target + tile * tiles.tile_size();
    const double* const moved = &tiles.moved[tile * tiles.tile_size()];
    Vec tile_squares = hn::Zero(real);
    for (Index at = 0; at < tiles.tile_size(); at += lanes) {
      Vec value = hn::MulAdd(hn::Set(real, combination.carry), hn::Load(real, moved + at),
                             hn::Load(real, gradient + at));
      value = hn::MulAdd(hn::Set(real, combination.keep), hn::Load(real, target + at), value);
      hn::Store(value, real, target + at);
      tile_squares = hn::MulAdd(value, value, tile_squares);
    }
    squares += tile_squares;
  }
  return total(squares);
}

double squared_gap(const Tiles& tiles, TileRange range, const std::uint64_t* gates_a,
                   const double* a, const std::uint64_t* gates_b, const double* b) {
  const Index size = tiles.tile_size();
  double* const sums = scratch<1>(2 * size + tiles.pairs * tile_width);
  Vec squares = hn::Zero(real);
  for (Index tile = range.begin; tile < range.end; ++tile) {
    backpropagate(tiles, tile, gates_a, a, sums + 2 * size, sums);
    backpropagate(tiles, tile, gates_b, b, sums + 2 * size, sums + size);
    for (Index at = 0; at < size; at += lanes) {
      const Vec gap = hn::Load(real, sums + at) - hn::Load(real, sums + size + at);
      squares = hn::MulAdd(gap, gap, squares);
    }
  }
  return total(squares);
}

ScanResult scan(const Tiles& tiles, TileRange range, const ScanRequest& request) {
  const Index n = tiles.pairs;
  const Index d = tiles.dimension;
  double* const initial = scratch<0>(2 * word_bits * tile_width + 2 * n * lanes);
  double* const moved = initial + word_bits * tile_width;
  double* const sums = moved + word_bits * tile_width;
  std::fill_n(sums, 2 * n * lanes, 0.0);
  const auto most_watched =
      static_cast<std::size_t>(request.most_watched_per_tile * (range.end - range.begin));
  ScanResult result;
  for (Index tile = range.begin; tile < range.end; ++tile) {
    const double* const offset = request.offset + tile * tiles.tile_size();
    measure_moves(tiles, offset, request.factor, result);
    for (Index word = 0; word < tiles.words(); ++word) {
      const Index first = word * word_bits;
      const Index rows = std::min(word_bits, n - first);
      multiply(&tiles.inputs[first * d], rows, d, &tiles.initial[tile * tiles.tile_size()],
               initial);
      multiply(&tiles.inputs[first * d], rows, d, offset, moved);
      Words gates;
      Words near;
      for (Index r = 0; r < tile_width; r += lanes) {
        const Vec output = hn::Load(real, &tiles.output[tile * tile_width + r]);
        const auto is_neuron = output != hn::Zero(real);
        auto gate_bits = hn::Zero(whole);
        auto near_bits = hn::Zero(whole);
        for (Index i = 0; i < rows; ++i) {
          const Vec start = hn::Load(real, initial + i * tile_width + r);
          const Vec move =
              hn::Set(real, request.factor) * hn::Load(real, moved + i * tile_width + r);
          const auto is_open = (request.is_frozen ? start : start + move) > hn::Zero(real);
          const Vec open = hn::IfThenElseZero(is_open, output);
          gate_bits = with_bit(gate_bits, is_open, i);
          add_to(sums + 2 * (first + i) * lanes, open, start);
          add_to(sums + (2 * (first + i) + 1) * lanes, open, move);
          const Vec band = hn::Set(real, request.bands != nullptr ? request.bands[first + i] : 0);
          near_bits = with_bit(near_bits, hn::And(is_neuron, hn::Abs(start + move) < band), i);
        }
        hn::StoreU(gate_bits, whole, &gates[r]);
        hn::StoreU(near_bits, whole, &near[r]);
      }
      store_words(gates, request.gates, tile, tiles.words(), word);
      result.has_overflowed = result.watched.size() > most_watched;
      if (!result.has_overflowed)
        list_watched(near, tile, first, initial, moved, request.factor, result.watched);
    }
  }
  for (Index i = 0; i < n; ++i) {
    result.initial_values.push_back(total(hn::Load(real, sums + 2 * i * lanes)));
    result.moved_values.push_back(total(hn::Load(real, sums + (2 * i + 1) * lanes)));
  }
  return result;
}

void tiled_times(const double* matrix, Index tiles, Index columns, const double* v, double* out) {
  for (Index tile = 0; tile < tiles; ++tile) {
    multiply_block<1>(v, columns, matrix + tile * columns * tile_width, out + tile * tile_width);
  }
}

}  // namespace tdlemma::fast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdlemma::fast {

HWY_EXPORT(advance);
HWY_EXPORT(combine);
HWY_EXPORT(squared_gap);
HWY_EXPORT(scan);
HWY_EXPORT(tiled_times);

void advance(Tiles& tiles, TileRange range, const Pass& pass, const double* inputs, Index rows,
             std::uint64_t* gates, double* out) {
  HWY_DYNAMIC_DISPATCH(advance)(tiles, range, pass, inputs, rows, gates, out);
}

double combine(const Tiles& tiles, TileRange range, const std::uint64_t* gates,
               const Combination& combination) {
  return HWY_DYNAMIC_DISPATCH(combine)(tiles, range, gates, combination);
}

double squared_gap(const Tiles& tiles, TileRange range, const std::uint64_t* gates_a,
                   const double* a, const std::uint64_t* gates_b, const double* b) {
  return HWY_DYNAMIC_DISPATCH(squared_gap)(tiles, range, gates_a, a, gates_b, b);
}

ScanResult scan(const Tiles& tiles, TileRange range, const ScanRequest& request) {
  return HWY_DYNAMIC_DISPATCH(scan)(tiles, range, request);
}

void tiled_times(const double* matrix, Index tiles, Index columns, const double* v, double* out) {
  HWY_DYNAMIC_DISPATCH(tiled_times)(matrix, tiles, columns, v, out);
}

}  // namespace tdlemma::fast
#endif
