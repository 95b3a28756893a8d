#pragma once
// What the linear theorems share: their constants, and exact expectations under i.i.d. samples.

#include "experiment/scenario.hpp"

namespace tdlemma {

/// Linear TD(0) from θ₀ = 0, with no constraint.
struct LinearScenario : Scenario {
  LinearScenario(const Recipe& recipe, Random random);

  AffineMap<double> system;
  Matrix<double> covariance;  ///< E φφᵀ
  Vector<double> theta_star;
  double omega;
  double start_distance;  ///< d₀
  double noise = 0;       ///< σ² = E|g_sample(θ*)|²

  std::string name() const;
  /// ‖Φθ̄ − Φθ*‖² for each of some independent runs.
  std::vector<double> sampled_errors(Schedule schedule, std::optional<double> ball,
                                     Random random) const;

  /// E|θ_T − θ*|², for step sizes given by the step.
  double expected_distance(std::int64_t steps,
                           const std::function<double(std::int64_t)>& eta) const;
  /// E‖Φθ̄ − Φθ*‖².
  double expected_error(std::int64_t steps, double eta) const;
};

}  // namespace tdlemma
