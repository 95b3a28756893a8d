#pragma once

#include "experiment/scenario.hpp"
#include "td/sphere.hpp"

namespace tdlemma {

/// The network after population TD on a sphere MDP, over independent initialisations.
struct SphereRuns {
  SphereRuns(Index width, Random random);

  static constexpr int dimension = 4;
  static constexpr double radius = 1;
  SphereMdp mdp;
  double c1;                                   ///< c₀·√(d/(d−2))
  std::vector<double> squared_linearizations;  ///< L²
  std::vector<double> squared_gaps;            ///< Δ²
  Measured measured;                           ///< with no bounds yet
};

}  // namespace tdlemma
