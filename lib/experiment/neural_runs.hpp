#pragma once
// The large runs that the neural theorems share.

#include "experiment/scenario.hpp"

namespace tdlemma {

/// Rewards that the ball can fit, rewards far beyond it, and a longer horizon on a sparse chain.
std::vector<Recipe> neural_recipes(BackupKind backup);

/// Holds population runs of each recipe to a bound, at log-spaced T. `sides` gives the error and
/// the bound.
void check_large_runs(
    Experiment& experiment, const std::vector<Recipe>& recipes, ModelKind kind,
    const std::function<std::pair<double, double>(const Horizon<double>&)>& sides);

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

/// neural.stochastic, for the network and for its frozen model, where R is 0.
void check_sampled_runs(Experiment& experiment, BackupKind backup);

double stochastic_step_size(double kappa, double steps);

}  // namespace tdlemma
