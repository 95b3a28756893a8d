#pragma once
// The sphere MDP, which meets the regularity assumption that no finite MDP does. Its input x is
// uniform on the unit sphere, and every population quantity has a closed form.

#include "numeric/matrix.hpp"

namespace tdlemma {

/// x′ is turn·x with `turn_probability`, and otherwise a fresh draw. r(x) = slope·x + offset.
struct SphereMdp {
  double gamma = 0;
  Matrix<double> turn;  ///< orthogonal
  double turn_probability = 0;
  Vector<double> reward_slope;
  double reward_offset = 0;

  double largest_reward() const { return length(reward_slope) + std::abs(reward_offset); }
};

struct SphereNetwork {
  Vector<double> signs;
  Vector<double> initial;
};

/// P(|w·x| ≤ τ) for a unit w and 0 ≤ τ ≤ 1, with d ≥ 2.
template <Scalar S>
S sphere_slab_probability(int dimension, const S& tau);

/// c₀ = 2Γ(d/2)/(√π·Γ((d−1)/2)).
template <Scalar S>
S sphere_regularity(int dimension);

/// The share of the sphere on which a neuron's gate differs between two weights, the first not 0.
template <Scalar S>
S sphere_flip_share(const Vector<S>& initial, const Vector<S>& now);

/// L².
double sphere_squared_linearization(const SphereNetwork& network, const Vector<double>& w);

/// The semigradient at `w` behind the gates of `gating`: g if that is w, and g₀ if it is W(0).
Vector<double> sphere_semigradient(const SphereMdp& mdp, const SphereNetwork& network,
                                   const Vector<double>& w, const Vector<double>& gating);

}  // namespace tdlemma
