#include "td/linear.hpp"

#include "mdp/stationary.hpp"
#include "numeric/real.hpp"

namespace tdlemma {

template <Scalar S>
Vector<S> linear_direction(const Task<S>& task, const Matrix<S>& features, const Vector<S>& theta) {
  const Vector<S> residual = bellman_residual(task, times(features, theta));
  return transposed_times(features, task.mu.cwiseProduct(residual));
}

template <Scalar S>
Vector<S> sampled_linear_direction(const Task<S>& task, const Matrix<S>& features,
                                   const Vector<S>& theta, const Transition& sample) {
  const Vector<S> here = features.row(sample.pair);
  S target = task.mdp.reward(sample.pair);
  if (sample.next && is_greedy(task.backup.kind)) {
    target = sampled_target(task, times(features, theta), sample);
  } else if (sample.next) {
    target += task.mdp.gamma * dot(theta, features.row(*sample.next));
  }
  return S(dot(here, theta) - target) * here;
}

template <Scalar S>
FunctionClass<S> linear_class(const Vector<S>& mu, const Matrix<S>& features,
                              const std::type_identity_t<std::optional<S>>& radius) {
  return {Vector<S>::Zero(features.rows()), factor_rows<S>(features, 1, support(mu)), radius};
}

template <Scalar S>
Vector<S> linear_parameters(const Matrix<S>& features, const FunctionClass<S>& functions,
                            const Member<S>& member) {
  return transposed_times(features, feature_coefficients(functions, member));
}

TDLEMMA_INSTANTIATE(linear_direction);
TDLEMMA_INSTANTIATE(sampled_linear_direction);
TDLEMMA_INSTANTIATE(linear_class);
TDLEMMA_INSTANTIATE(linear_parameters);

}  // namespace tdlemma
