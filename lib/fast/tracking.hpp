#pragma once
// The state of gate tracking, and its inner loops.
//
// While no gate flips, the network is linear and a step changes only n coefficients. With β_r =
// b_r/√m, G the gates and `moved` as it was when tracking began,
//
//   W_r − W_r(0) = σ·(moved_r + β_r·Σ correction·x) + β_r·Σ_x G(x, r)·α(x)·x,
//
// where the first sum is over the neuron's watched gates. A flip changes G, and changes its own
// correction so that W stays where it is. The sum of the iterates has the same form.
//
// A step with increments c moves W_r·x by β_r·Σ_y G(y, r)·c(y)·(x·y). Whatever the gates are, and
// however often they flip, that lies between the sums of the negative and of the positive terms.
// `rise` and `fall` add those up, with the projection's pull, and never go down. So a gate need not
// be looked at until one of them has grown by the gate's distance from 0.

#include <array>
#include <span>

#include "fast/tiles.hpp"

namespace tdlemma::fast {

struct Tracking {
  explicit Tracking(const Tiles& tiles);

  Index pairs;
  Index padded;  ///< the length of a vector by pair
  Index stride;  ///< between the rows of a matrix
  Index words;
  double scale;  ///< 1/√m
  const double* output;

  Doubles gram;         ///< x·y
  Doubles half_counts;  ///< H with H + Hᵀ − diag(excess) = GGᵀ, so that a flip changes one row
  Doubles excess;
  GateBits gates;

  Doubles initial_values, moved_values;  ///< Q is their sum
  Doubles alpha, alpha_sum;
  double sigma = 1, sigma_sum = 0;
  double squared_distance = 0;

  Doubles rise, fall;
  Doubles reach;  ///< a bound on |(W_r − W_r(0))·x| when tracking began

  /// A pair's watched gates. One sleeps until rise ≥ its alarm, or fall ≥ −alarm if that is
  /// negative.
  struct Row {
    Doubles alarms;  ///< padded to whole words with infinity
    std::vector<Watched*> gates;
  };
  std::vector<Row> rows;

  // Working space.
  Doubles work;
  std::vector<std::int32_t> awake;
  std::vector<double> heights;

  double kernel(Index x, Index y) const {
    const double count =
        half_counts[x * stride + y] + half_counts[y * stride + x] - (x == y ? excess[x] : 0);
    return gram[x * stride + y] * count * scale * scale;
  }

  /// For a gate at this pre-activation now.
  double alarm(const Watched& gate, double height) const {
    const bool crosses_by_rising = (output[gate.neuron] > 0) != (height > 0);
    const std::array alarms{-fall[gate.pair] - std::abs(height),
                            rise[gate.pair] + std::abs(height)};
    return alarms[static_cast<std::size_t>(crosses_by_rising)];  // a branch here is a coin toss
  }
};

/// Makes these the gates, and the counts agree with them.
void set_gates(Tracking& tracking, const GateBits& gates);

/// Brings a pair's gates and value up to date. Returns how many gates it looked at.
Index refresh(Tracking& tracking, Index pair);

/// `increments` is padded.
void track_step_all(Tracking& tracking, const double* increments, double radius);
void track_step_one(Tracking& tracking, Index pair, double increment, double radius);

}  // namespace tdlemma::fast
