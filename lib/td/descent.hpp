#pragma once

#include "numeric/scalar.hpp"

namespace tdlemma {

/// |W⁺ − W*|² ≤ |W − W*|² − rate·E + price(Δ), for those who apply it to a run.
template <Scalar S>
struct DescentLemma {
  S kappa;
  S eta;
  S radius;

  S rate() const { return 2 * eta * (1 - kappa) - 8 * square(eta); }
  S price(const S& gap) const { return 2 * square(eta * gap) + 4 * eta * radius * gap; }

  /// Summed over T steps, it bounds ‖Q(W̄) − f*‖², if the rate is positive.
  S averaged_bound(const S& steps, const S& mean_price, const S& squared_linearization) const {
    return 2 * (square(radius) / steps + mean_price) / rate() + 2 * squared_linearization;
  }
};

}  // namespace tdlemma
