#pragma once
// The known examples on which TD fails.

#include "td/function_class.hpp"

namespace tdlemma {

/// Linear TD with errors weighted by something other than the stationary law.
struct OffPolicy {
  Task<Ball> task;
  Matrix<Ball> features;

  AffineMap<Ball> system() const {
    return td_system<Ball>(task, features, Vector<Ball>::Zero(features.rows()));
  }
  /// The expected updates from θ, θ itself first.
  std::vector<Vector<Ball>> path(Vector<Ball> theta, const Ball& eta, int steps) const;
};

OffPolicy baird_example(const Rational& gamma);
OffPolicy two_state_example(const Rational& gamma);
/// The first state has this weight.
OffPolicy kolter_example(const Rational& weight);

/// The quadratic form of J that is TD's dθ/dt, in an orthonormal basis of the plane where J sums to
/// 0.
Matrix<Ball> spiral_drift(const Rational& gamma, const Rational& epsilon);

}  // namespace tdlemma
