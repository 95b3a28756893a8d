#pragma once

#include <optional>

#include "fast/tracker.hpp"

namespace tdlemma::fast {

/// Chooses between dense and tracked steps, and how wide a band to watch. It counts operations and
/// never reads a clock, so a run is repeatable. Its choices affect only speed and rounding.
class Planner {
 public:
  /// `rows` pairs are evaluated at each step.
  Planner(const Tiles& tiles, Index rows, bool is_sampled, double step_size, bool always_track);

  struct Plan {
    double band;
    Index most_watched;
    Index most_steps;  ///< after which the band is worth choosing again
  };
  /// Asked at each step outside an epoch. No plan means a dense step.
  std::optional<Plan> plan(Index steps_left);

  void learn(const Plan& plan, const Tracker::Epoch& epoch);
  void learn_overflow();

 private:
  void wait();
  double watching_cost() const;
  double tracked_cost(double band) const;

  // In nanoseconds, roughly.
  double dense_cost_;
  double step_cost_;
  double epoch_cost_;
  double setup_cost_;
  double scan_cost_;
  double look_cost_;

  double width_;
  double most_watched_;
  double density_;  ///< gates watched for each unit of band
  double speed_;    ///< band used up at each step
  double looks_ = 0;
  bool always_track_;
  Index waiting_ = 0;
  double patience_ = 4;
  bool is_due_for_trial_ = false;
};

}  // namespace tdlemma::fast
