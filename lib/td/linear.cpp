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
  const Vector<S> values = times(features, theta);
  const S delta = values(sample.pair) - sampled_target(task, values, sample);
  return delta * features.row(sample.pair).transpose();
}

template <Scalar S>
FunctionClass<S> linear_class(const Vector<S>& mu, const Matrix<S>& features,
                              const std::type_identity_t<std::optional<S>>& radius) {
  return {Vector<S>::Zero(features.rows()),
          factor_gram(product(features, features.transpose()), support(mu)), radius};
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
