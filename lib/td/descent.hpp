#pragma once

#include "numeric/scalar.hpp"

namespace tdlemma {

/// |W⁺ − W*|² ≤ |W − W*|² − rate·E + price(Δ).
template <Scalar S>
struct DescentLemma {
  S kappa;
  S eta;
  S radius;
  int constant = 4;  ///< of ηBΔ; it is printed as 2

  S rate() const { return 2 * eta * (1 - kappa) - 8 * square(eta); }
  S price(const S& gap) const { return 2 * square(eta * gap) + constant * eta * radius * gap; }

  /// Summed over T steps, it bounds ‖Q(W̄) − f*‖², if the rate is positive.
  S averaged_bound(const S& steps, const S& mean_price, const S& squared_linearization) const {
    return 2 * (square(radius) / steps + mean_price) / rate() + 2 * squared_linearization;
  }
};

/// The step that makes the lemma's rate largest.
template <Scalar S>
S population_step_size(const S& kappa) {
  return (1 - kappa) / 8;
}

inline double stochastic_step_size(double kappa, double steps) {
  return minimum(population_step_size(kappa), 1 / sqrt(steps));
}

}  // namespace tdlemma
