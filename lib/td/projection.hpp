#pragma once

#include "numeric/matrix.hpp"

namespace tdlemma {

/// The parameters within `radius` of `centre`: S_B for the network.
template <Scalar S>
struct ParameterBall {
  Vector<S> centre;
  S radius;
};

template <Scalar S>
struct ParameterBox {
  Vector<S> lower;
  Vector<S> upper;
};

template <Scalar S>
Vector<S> project_on_ball(const ParameterBall<S>& ball, const std::type_identity_t<Vector<S>>& w);

template <Scalar S>
Vector<S> project_on_box(const ParameterBox<S>& box, const std::type_identity_t<Vector<S>>& w);

/// Π(w − η·direction).
template <Scalar S>
Vector<S> projected_step(const ParameterBall<S>& ball, const Vector<S>& w, const S& eta,
                         const Vector<S>& direction);

/// The mean of count + 1 iterates, from the mean of the first `count` and the newest.
template <Scalar S>
Vector<S> updated_average(const Vector<S>& average, int count, const Vector<S>& newest);

}  // namespace tdlemma
