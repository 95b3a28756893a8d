#pragma once
// Passes over a range of tiles, compiled for several instruction sets and chosen at run time.

#include "fast/tiles.hpp"

namespace tdlemma::fast {

/// A step that has been decided but not yet applied: moved ← scale·(moved + increment·∇Q(input)).
struct PendingStep {
  double scale = 1;
  double increment = 0;
  const double* input = nullptr;  ///< behind the first gate that the last pass stored
};

struct Pass {
  Index gate_words = 1;     ///< for each neuron, in the gates that `advance` reads and stores
  bool is_sampled = false;  ///< only the first input's gates are then needed
  bool is_backwards =
      false;  ///< passes alternate, so that each starts on what is still in the cache
  PendingStep step;
};

/// What `advance` writes after the values, about the first input and about the weights.
enum Extra : Index { moved_value, open_share, squared_distance, extra_count };

/// Applies the step and adds the new iterate to the sum. Then, at these inputs, stores the gates
/// and writes Q to `out`, followed by the extras. With no inputs it only applies the step.
void advance(Tiles& tiles, TileRange range, const Pass& pass, const double* inputs, Index rows,
             std::uint64_t* gates, double* out);

/// target ← keep·target + carry·moved + Σ_x coefficients(x)·∇Q(x).
struct Combination {
  double* target;
  double keep;
  double carry;
  const double* coefficients;
};

/// Returns the new |target|².
double combine(const Tiles& tiles, TileRange range, const std::uint64_t* gates,
               const Combination& combination);

/// |Σ_x a(x)·∇Q(x) − Σ_x b(x)·∇Q(x)|², each sum behind its own gates.
double squared_gap(const Tiles& tiles, TileRange range, const std::uint64_t* gates_a,
                   const double* a, const std::uint64_t* gates_b, const double* b);

/// The model at W(0) + factor·offset.
struct ScanRequest {
  const double* offset = nullptr;
  double factor = 1;
  bool is_frozen = false;
  const double* bands = nullptr;  ///< by pair: gates nearer to 0 than this are listed
  Index most_watched_per_tile = 0;
  std::uint64_t* gates = nullptr;  ///< written
};

struct ScanResult {
  std::vector<double> initial_values;  ///< the part of Q that comes from W(0)
  std::vector<double> moved_values;    ///< and the rest
  double squared_distance = 0;
  double largest_squared_move = 0;  ///< of one neuron
  std::vector<Watched> watched;
  bool has_overflowed = false;
};

ScanResult scan(const Tiles& tiles, TileRange range, const ScanRequest& request);

/// out = A·v, for A stored as [tile of rows][column][lane].
void tiled_times(const double* matrix, Index tiles, Index columns, const double* v, double* out);

}  // namespace tdlemma::fast
