#include "fast/tracker.hpp"

#include <algorithm>
#include <limits>

#include "fast/chunks.hpp"
#include "fast/survey.hpp"

namespace tdlemma::fast {

/// Corrections are divided by σ, so below this they would cost digits.
constexpr double least_sigma = 1.0 / 16;

Tracker::Tracker(Tiles& tiles, double radius, bool is_frozen)
    : tiles_(tiles),
      radius_(radius),
      is_frozen_(is_frozen),
      tracking_(tiles),
      lengths_(tiles.pairs),
      bands_(tiles.pairs) {
  for (Index x = 0; x < tiles.pairs; ++x)
    lengths_[x] = std::sqrt(tracking_.gram[x * tracking_.stride + x]);
}

bool Tracker::begin(double band, Index most_watched) {
  for (Index x = 0; x < tiles_.pairs; ++x) bands_[x] = band * lengths_[x];
  GateBits gates = tiles_.closed_gates();
  Survey found = survey(tiles_, {.offset = tiles_.moved.data(),
                                 .is_frozen = is_frozen_,
                                 .bands = bands_.data(),
                                 .most_watched_per_tile = count_of(most_watched, tiles_.count()),
                                 .gates = gates.data()});
  if (found.has_overflowed) return false;
  set_gates(tracking_, gates);
  std::ranges::copy(found.initial_values, tracking_.initial_values.begin());
  std::ranges::copy(found.moved_values, tracking_.moved_values.begin());
  for (Doubles* by_pair :
       {&tracking_.alpha, &tracking_.alpha_sum, &tracking_.rise, &tracking_.fall}) {
    std::ranges::fill(*by_pair, 0);
  }
  for (Index x = 0; x < tiles_.pairs; ++x)
    tracking_.reach[x] = lengths_[x] * std::sqrt(found.largest_squared_move);
  tracking_.sigma = 1;
  tracking_.sigma_sum = 0;
  tracking_.squared_distance = found.squared_distance;
  lists_ = std::move(found.lists);
  epoch_ = {};
  index_watched();
  return true;
}

void Tracker::index_watched() {
  std::vector<Index> next(tiles_.pairs);
  for (const std::vector<Watched>& list : lists_) {
    for (const Watched& gate : list) ++next[gate.pair];
    epoch_.watched += std::ssize(list);
  }
  std::vector<Index>& starts = tracking_.row_starts;
  for (Index x = 0; x < tiles_.pairs; ++x) {
    starts[x + 1] = starts[x] + count_of(next[x], Tracking::group) * Tracking::group;
    next[x] = starts[x];
  }
  tracking_.alarms.assign(starts.back(), std::numeric_limits<double>::infinity());
  tracking_.watched.resize(starts.back());
  tracking_.groups.resize(starts.back() / Tracking::group);
  tracking_.awake.resize(starts.back() + Tracking::group);
  tracking_.awake_gates.resize(starts.back());
  tracking_.flips.resize(starts.back());
  tracking_.heights.resize(std::max(starts.back(), tracking_.padded));
  for (std::vector<Watched>& list : lists_) {
    for (Watched& gate : list) {
      gate.sign = std::copysign(1.0F, static_cast<float>(tiles_.output[gate.neuron]));
      gate.is_open = (tracking_.gates[gate.neuron * tracking_.words + gate.pair / word_bits] >>
                          (gate.pair % word_bits) &
                      1) != 0;
      tracking_.alarms[next[gate.pair]] = tracking_.alarm(gate, gate.initial + gate.base);
      tracking_.watched[next[gate.pair]++] = &gate;
    }
  }
}

bool Tracker::evaluate(std::span<const Index> pairs, double* values) {
  if (!is_frozen_) {
    const auto may_have_flipped = [&](Index x) {
      return std::max(tracking_.rise[x], tracking_.fall[x]) > bands_[x];
    };
    if (tracking_.sigma < least_sigma || std::ranges::any_of(pairs, may_have_flipped)) return false;
    // The other pairs' gates may be stale. That is harmless: W is right whatever G is.
    epoch_.looks += refresh(tracking_, pairs);
  }
  for (const Index x : pairs) values[x] = tracking_.initial_values[x] + tracking_.moved_values[x];
  return true;
}

void Tracker::step_all(const double* increments) {
  track_step_all(tracking_, increments, radius_);
  ++epoch_.steps;
}

void Tracker::step_one(Index pair, double increment) {
  track_step_one(tracking_, pair, increment, radius_);
  ++epoch_.steps;
}

Tracker::Epoch Tracker::end() {
  const auto fold = [&](double* target, double keep, double carry, const Doubles& coefficients,
                        TileRange range) {
    combine(tiles_, range, tracking_.gates.data(), {target, keep, carry, coefficients.data()});
  };
  // The survey made its lists over these same chunks.
  Chunks(tiles_, tiles_.pairs).run([&](Index chunk, TileRange range) {
    for (const Watched& gate : lists_[chunk]) {
      if (gate.correction == 0 && gate.sum_correction == 0) continue;
      for (Index k = 0; k < tiles_.dimension; ++k) {
        const double direction =
            tiles_.output[gate.neuron] * tiles_.inputs[gate.pair * tiles_.dimension + k];
        tiles_.moved[tiles_.place(gate.neuron, k)] += gate.correction * direction;
        tiles_.sum[tiles_.place(gate.neuron, k)] += gate.sum_correction * direction;
      }
    }
    fold(tiles_.sum.data(), 1, tracking_.sigma_sum, tracking_.alpha_sum, range);
    fold(tiles_.moved.data(), tracking_.sigma, 0, tracking_.alpha, range);
  });
  lists_.clear();
  for (Index x = 0; x < tiles_.pairs; ++x) {
    if (lengths_[x] == 0) continue;
    epoch_.reached =
        std::max(epoch_.reached, std::max(tracking_.rise[x], tracking_.fall[x]) / lengths_[x]);
  }
  return epoch_;
}

}  // namespace tdlemma::fast
