#pragma once
// The large runs that the neural theorems share.

#include "experiment/scenario.hpp"

namespace tdlemma {

/// Rewards that the ball can fit, rewards far beyond it, and a longer horizon on a sparse chain.
std::vector<Recipe> neural_recipes(BackupKind backup);

/// One state, two actions that pay ±`reward` and have orthogonal inputs, and a ball that just holds
/// the values. The bounds are loose, but here they fall below the error at W(0) in a short run.
Scenario two_action_scenario(BackupKind backup, int reward);

/// A theorem on population steps.
struct RunBound {
  std::function<double(double kappa, double steps)> step_size;
  std::function<std::pair<double, double>(const Horizon<double>&)> sides;  ///< error and bound
};

/// Holds a run of each recipe, and one of `two_action_scenario`, to the bound at log-spaced T.
void check_large_runs(Experiment& experiment, const std::vector<Recipe>& recipes, ModelKind kind,
                      const RunBound& theorem);

/// Independent i.i.d. runs from one initialisation, at η = min{(1−κ)/8, T^(−1/2)}.
struct SampledRuns {
  SampledRuns(const Scenario& scenario, const Learner& learner, std::int64_t steps, Random random);

  std::vector<Training> runs;
  std::vector<double> errors;   ///< ‖Q(W̄) − f*‖²
  double optimisation = 0;      ///< 16(B² + G²)/((1−κ)²√T)
  double width_error = 0;       ///< the sample mean of R
  double sure_width_error = 0;  ///< what R cannot exceed
  Measured measured;            ///< with the first two of those as its bound
};

/// The run of the frozen model on `two_action_scenario` that the sampled theorems need.
struct QuickRun {
  static constexpr int reward = 16;  ///< beside which the values at W(0) are small
  static constexpr Index width = 4096;
  static constexpr std::int64_t steps = 1'000'000;
};

/// neural.stochastic, for the network and for its frozen model, where R is 0.
void check_sampled_runs(Experiment& experiment, BackupKind backup);

}  // namespace tdlemma
