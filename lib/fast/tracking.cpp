#include "fast/tracking.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast/tracking.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tdlemma::fast::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> real;
using Vec = hn::Vec<decltype(real)>;
constexpr Index lanes = hn::MaxLanes(real);

double total(Vec v) { return hn::GetLane(hn::SumOfLanes(real, v)); }

/// Calls visit(first pair, mask of open gates) for each vector of one neuron's gates.
template <class Visit>
HWY_INLINE void for_each_gate_vector(const Tracking& tracking, Index neuron, Visit visit) {
  const auto mask = [](std::uint64_t bits) HWY_ATTR {
    bits &= (1U << lanes) - 1;
    return hn::LoadMaskBits(real, reinterpret_cast<const std::uint8_t*>(&bits));
  };
  const std::uint64_t* words = &tracking.gates[neuron * tracking.words];
  const Index padded = tracking.padded;
  Index x = 0;
  for (; x + word_bits <= padded; x += word_bits) {
    const std::uint64_t bits = *words++;
    HWY_UNROLL(8)
    for (Index i = 0; i < word_bits; i += lanes) visit(x + i, mask(bits >> i));
  }
  for (Index i = 0; x + i < padded; i += lanes) visit(x + i, mask(*words >> i));
}

/// Toggles one gate. `change` is 1 if it opens and −1 if it closes.
HWY_INLINE void toggle(Tracking& tracking, Index pair, Index neuron, double change) {
  std::uint64_t& word = tracking.gates[neuron * tracking.words + pair / word_bits];
  const std::uint64_t bit = std::uint64_t{1} << (pair % word_bits);
  const std::uint64_t toggled = word ^ bit;
  word |= bit;
  double* const counts = &tracking.half_counts[pair * tracking.stride];
  for_each_gate_vector(tracking, neuron, [&](Index x, auto open) HWY_ATTR {
    const Vec count = hn::Load(real, counts + x);
    hn::Store(hn::IfThenElse(open, count + hn::Set(real, change), count), real, counts + x);
  });
  tracking.excess[pair] += change;
  word = toggled;
}

HWY_INLINE void flip(Tracking& tracking, Watched& gate, double height) {
  const double change = height > 0 ? 1 : -1;
  const Index pair = gate.pair;
  const double output = tracking.output[gate.neuron];
  toggle(tracking, pair, gate.neuron, change);
  const double correction = -change * tracking.alpha[pair] / tracking.sigma;
  gate.correction += correction;
  gate.sum_correction -= change * tracking.alpha_sum[pair] + tracking.sigma_sum * correction;
  const double* const gram = &tracking.gram[pair * tracking.stride];
  for (Watched& sibling : std::span(&gate - gate.rank, gate.siblings)) {
    sibling.base += output * correction * gram[sibling.pair];
  }
  tracking.initial_values[pair] += change * output * gate.initial;
  tracking.moved_values[pair] += change * output * (height - gate.initial);
}

Index list_awake(Tracking& tracking, Index pair) {
  const Doubles& alarms = tracking.rows[pair].alarms;
  const Vec rise = hn::Set(real, tracking.rise[pair]);
  const Vec fall = hn::Set(real, -tracking.fall[pair]);
  std::int32_t* awake = tracking.awake.data();
  for (Index first = 0; first < std::ssize(alarms); first += word_bits) {
    std::uint64_t ringing = 0;
    HWY_UNROLL(8)
    for (Index i = 0; i < word_bits; i += lanes) {
      const Vec alarm = hn::Load(real, &alarms[first + i]);
      std::uint64_t bits = 0;
      hn::StoreMaskBits(real, hn::And(alarm <= rise, alarm >= fall),
                        reinterpret_cast<std::uint8_t*>(&bits));
      ringing |= bits << i;
    }
    // Four at a time whether or not there are that many, which spares most mispredicted branches.
    std::int32_t* out = awake;
    awake += std::popcount(ringing);
    do {
      HWY_UNROLL(4)
      for (int i = 0; i < 4; ++i, ringing &= ringing - 1)
        *out++ = static_cast<std::int32_t>(first + std::countr_zero(ringing));
    } while (ringing != 0);
  }
  return awake - tracking.awake.data();
}

/// Given `work` = K·increments, and with α and the bounds already moved.
HWY_INLINE void project(Tracking& tracking, double squared_distance, double radius) {
  const double factor = projection_factor(squared_distance, radius);
  tracking.squared_distance = squared_distance * factor * factor;
  tracking.sigma *= factor;
  const Vec scale = hn::Set(real, factor);
  for (Index x = 0; x < tracking.padded; x += lanes) {
    const auto at = [&](Doubles& values) HWY_ATTR { return hn::Load(real, &values[x]); };
    hn::Store(scale * (at(tracking.moved_values) + at(tracking.work)), real,
              &tracking.moved_values[x]);
    hn::Store(scale * at(tracking.alpha), real, &tracking.alpha[x]);
    const Vec pull = hn::Set(real, 1 - factor) *
                     (at(tracking.reach) + hn::Max(at(tracking.rise), at(tracking.fall)));
    hn::Store(at(tracking.rise) + pull, real, &tracking.rise[x]);
    hn::Store(at(tracking.fall) + pull, real, &tracking.fall[x]);
  }
}

HWY_INLINE void count_iterate(Tracking& tracking) {
  tracking.sigma_sum += tracking.sigma;
  for (Index x = 0; x < tracking.padded; x += lanes) {
    hn::Store(hn::Load(real, &tracking.alpha_sum[x]) + hn::Load(real, &tracking.alpha[x]), real,
              &tracking.alpha_sum[x]);
  }
}

HWY_INLINE void add_to_bounds(Vec push, double* rise, double* fall) {
  hn::Store(hn::Load(real, rise) + hn::Max(push, hn::Zero(real)), real, rise);
  hn::Store(hn::Load(real, fall) - hn::Min(push, hn::Zero(real)), real, fall);
}

}  // namespace

void set_gates(Tracking& tracking, const GateBits& gates) {
  for (Index at = 0; at < std::ssize(gates); ++at) {
    for (std::uint64_t changed = gates[at] ^ tracking.gates[at]; changed != 0;
         changed &= changed - 1) {
      const int bit = std::countr_zero(changed);
      toggle(tracking, at % tracking.words * word_bits + bit, at / tracking.words,
             (gates[at] >> bit & 1) != 0 ? 1 : -1);
    }
  }
}

Index refresh(Tracking& tracking, Index pair) {
  const Index count = list_awake(tracking, pair);
  if (count == 0) return 0;
  double* const pushes = tracking.work.data();
  for (Index x = 0; x < tracking.padded; x += lanes) {
    hn::Store(hn::Load(real, &tracking.alpha[x]) *
                  hn::Load(real, &tracking.gram[pair * tracking.stride + x]),
              real, pushes + x);
  }
  // A neuron has one gate in a row, so these are independent. The flips wait for a loop of their
  // own.
  Tracking::Row& row = tracking.rows[pair];
  Index flips = 0;
  for (Index i = 0; i < count; ++i) {
    const std::int32_t place = tracking.awake[i];
    const Watched& gate = *row.gates[place];
    Vec sum = hn::Zero(real);
    for_each_gate_vector(tracking, gate.neuron, [&](Index x, auto open) HWY_ATTR {
      sum = hn::IfThenElse(open, sum + hn::Load(real, pushes + x), sum);
    });
    const double height =
        gate.initial + (tracking.sigma * gate.base + tracking.output[gate.neuron] * total(sum));
    const bool was_open =
        (tracking.gates[gate.neuron * tracking.words + pair / word_bits] >> (pair % word_bits) &
         1) != 0;
    row.alarms[place] = tracking.alarm(gate, height);
    tracking.awake[flips] = place;
    tracking.heights[flips] = height;
    flips += static_cast<Index>(was_open != (height > 0));
  }
  for (Index i = 0; i < flips; ++i)
    flip(tracking, *row.gates[tracking.awake[i]], tracking.heights[i]);
  return count;
}

void track_step_all(Tracking& tracking, const double* increments, double radius) {
  count_iterate(tracking);
  double* const change = tracking.work.data();
  double* const rise = tracking.rise.data();
  double* const fall = tracking.fall.data();
  const Index padded = tracking.padded;
  std::fill_n(change, padded, 0.0);
  double* const by_row = tracking.heights.data();
  for (Index y = 0; y < tracking.pairs; ++y) {
    const double* const grams = &tracking.gram[y * tracking.stride];
    const double* const counts = &tracking.half_counts[y * tracking.stride];
    const Vec increment = hn::Set(real, increments[y]);
    const Vec neuron_increment = hn::Set(real, increments[y] * tracking.scale);
    Vec sum = hn::Zero(real);
    for (Index x = 0; x < padded; x += lanes) {
      const Vec gram = hn::Load(real, grams + x);
      const Vec half = gram * hn::Load(real, counts + x);
      sum = hn::MulAdd(half, hn::Load(real, increments + x), sum);
      hn::Store(hn::MulAdd(half, increment, hn::Load(real, change + x)), real, change + x);
      add_to_bounds(gram * neuron_increment, rise + x, fall + x);
    }
    by_row[y] = total(sum) - grams[y] * tracking.excess[y] * increments[y];
  }
  double growth = 0;
  for (Index x = 0; x < tracking.pairs; ++x) {
    change[x] = (change[x] + by_row[x]) * tracking.scale * tracking.scale;
    growth += increments[x] * (2 * tracking.moved_values[x] + change[x]);
    tracking.alpha[x] += increments[x];
  }
  project(tracking, tracking.squared_distance + growth, radius);
}

void track_step_one(Tracking& tracking, Index pair, double increment, double radius) {
  count_iterate(tracking);
  double* const change = tracking.work.data();
  const Index stride = tracking.stride;
  const double growth =
      increment * (2 * tracking.moved_values[pair] + increment * tracking.kernel(pair, pair));
  for (Index x = 0; x < tracking.pairs; ++x) change[x] = tracking.half_counts[x * stride + pair];
  change[pair] -= tracking.excess[pair];
  for (Index x = 0; x < tracking.padded; x += lanes) {
    const Vec push = hn::Load(real, &tracking.gram[pair * stride + x]) *
                     hn::Set(real, increment * tracking.scale);
    const Vec count =
        hn::Load(real, change + x) + hn::Load(real, &tracking.half_counts[pair * stride + x]);
    hn::Store(push * count * hn::Set(real, tracking.scale), real, change + x);
    add_to_bounds(push, &tracking.rise[x], &tracking.fall[x]);
  }
  tracking.alpha[pair] += increment;
  project(tracking, tracking.squared_distance + growth, radius);
}

}  // namespace tdlemma::fast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdlemma::fast {

Tracking::Tracking(const Tiles& tiles)
    : pairs(tiles.pairs),
      padded(count_of(pairs, 8) * 8),
      stride(padded |
             8),  // an odd number of cache lines, so that a column is spread over the cache
      words(tiles.words()),
      scale(std::abs(tiles.output[0])),
      output(tiles.output.data()),
      gram(pairs * stride),
      half_counts(pairs * stride),
      gates(tiles.closed_gates()),
      rows(pairs),
      heights(pairs) {
  for (Doubles* by_pair :
       {&excess, &initial_values, &moved_values, &alpha, &alpha_sum, &rise, &fall, &reach, &work}) {
    by_pair->resize(padded);
  }
  for (Index x = 0; x < pairs; ++x) {
    for (Index k = 0; k < tiles.dimension; ++k) {
      const double entry = tiles.inputs[x * tiles.dimension + k];
      for (Index y = 0; y < pairs; ++y)
        gram[x * stride + y] += entry * tiles.transposed_inputs[k * pairs + y];
    }
  }
}

HWY_EXPORT(set_gates);
HWY_EXPORT(refresh);
HWY_EXPORT(track_step_all);
HWY_EXPORT(track_step_one);

void set_gates(Tracking& tracking, const GateBits& gates) {
  HWY_DYNAMIC_DISPATCH(set_gates)(tracking, gates);
}

Index refresh(Tracking& tracking, Index pair) {
  return HWY_DYNAMIC_DISPATCH(refresh)(tracking, pair);
}

void track_step_all(Tracking& tracking, const double* increments, double radius) {
  HWY_DYNAMIC_DISPATCH(track_step_all)(tracking, increments, radius);
}

void track_step_one(Tracking& tracking, Index pair, double increment, double radius) {
  HWY_DYNAMIC_DISPATCH(track_step_one)(tracking, pair, increment, radius);
}

}  // namespace tdlemma::fast
#endif
