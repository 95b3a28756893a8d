#pragma once

#include <vector>

#include "numeric/real.hpp"

namespace tdlemma::guard {

/// A 50-digit value, with the size that a subject's rounding errors in it are relative to. A sum's
/// size is that of its terms, so it covers any order of summation, and fused operations too.
struct Rounded {
  Real value = 0;
  double size = 0;

  Rounded() = default;
  Rounded(double exact) : value(exact), size(std::abs(exact)) {}
  Rounded(Real computed, double scale) : value(std::move(computed)), size(scale) {}

  double rough() const { return approx(value); }

  friend Rounded operator+(const Rounded& a, const Rounded& b) {
    return {a.value + b.value, a.size + b.size};
  }
  friend Rounded operator-(const Rounded& a, const Rounded& b) {
    return {a.value - b.value, a.size + b.size};
  }
  friend Rounded operator*(const Rounded& a, const Rounded& b) {
    const double x = std::abs(a.rough());
    const double y = std::abs(b.rough());
    return {a.value * b.value, x * b.size + a.size * y - x * y};
  }
  friend Rounded operator/(const Rounded& a, const Rounded& b) {
    return a * Rounded(1 / b.value, b.size / square(b.rough()));
  }
  Rounded& operator+=(const Rounded& other) { return *this = *this + other; }

  friend Rounded exp(const Rounded& x) {
    return {exp(x.value), std::exp(x.rough()) * (1 + x.size)};
  }
  friend Rounded log(const Rounded& x) {
    return {log(x.value), std::abs(std::log(x.rough())) + x.size / x.rough()};
  }
  friend Rounded sqrt(const Rounded& x) {
    return {sqrt(x.value), x.value == 0 ? 0 : x.size / std::sqrt(x.rough())};
  }
};

using Values = std::vector<Rounded>;

}  // namespace tdlemma::guard
