#include "td/projection.hpp"

#include "numeric/real.hpp"

namespace tdlemma {

template <Scalar S>
Vector<S> project_on_ball(const ParameterBall<S>& ball, const std::type_identity_t<Vector<S>>& w) {
  const Vector<S> offset = w - ball.centre;
  const S distance = length(offset);
  if (at_most(distance, ball.radius) == Truth::yes) return w;
  // The maximum covers an enclosure that straddles the boundary.
  return ball.centre + S(ball.radius / maximum(distance, ball.radius)) * offset;
}

template <Scalar S>
Vector<S> project_on_box(const ParameterBox<S>& box, const std::type_identity_t<Vector<S>>& w) {
  Vector<S> nearest(w.size());
  for (Index i = 0; i < w.size(); ++i) {
    nearest(i) = minimum(maximum(w(i), box.lower(i)), box.upper(i));
  }
  return nearest;
}

template <Scalar S>
Vector<S> projected_step(const ParameterBall<S>& ball, const Vector<S>& w, const S& eta,
                         const Vector<S>& direction) {
  return project_on_ball(ball, w - eta * direction);
}

template <Scalar S>
Vector<S> updated_average(const Vector<S>& average, int count, const Vector<S>& newest) {
  return average + (newest - average) / S(count + 1);
}

TDLEMMA_INSTANTIATE(project_on_ball);
TDLEMMA_INSTANTIATE(project_on_box);
TDLEMMA_INSTANTIATE(projected_step);
TDLEMMA_INSTANTIATE(updated_average);

}  // namespace tdlemma
