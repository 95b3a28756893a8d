#pragma once
// What the linear theorems share: their constants, and exact expectations under i.i.d. samples.

#include "experiment/scenario.hpp"

namespace tdlemma {

/// Linear TD(0) from θ₀ = 0, with no constraint.
struct LinearScenario : Scenario {
  explicit LinearScenario(Scenario scenario);
  LinearScenario(const Recipe& recipe, Random random) : LinearScenario(Scenario(recipe, random)) {}

  AffineMap<double> system;
  Matrix<double> covariance;  ///< E φφᵀ
  Vector<double> theta_star;
  double omega;
  double start_distance;  ///< d₀
  double noise = 0;       ///< σ² = E|g_sample(θ*)|²

  std::string name() const;
  /// ‖Φθ₀ − Φθ*‖².
  double start_error() const { return dot(theta_star, times(covariance, theta_star)); }
  /// ‖Φθ̄ − Φθ*‖² for each of some independent runs.
  std::vector<double> sampled_errors(Schedule schedule, std::optional<double> ball,
                                     Random random) const;

  /// E|θ_T − θ*|², for step sizes given by the step.
  double expected_distance(std::int64_t steps,
                           const std::function<double(std::int64_t)>& eta) const;
  /// E‖Φθ̄ − Φθ*‖².
  double expected_error(std::int64_t steps, double eta) const;
};

/// Two states that mix quickly, with the features ±1 and |θ*| < 1, which is its radius. The sampled
/// bounds are loose, but here they fall below the error at θ₀ within 10⁶ steps.
Scenario two_state_scenario();

}  // namespace tdlemma
