#include "td/neural.hpp"

#include "mdp/stationary.hpp"
#include "numeric/real.hpp"

namespace tdlemma {

template <Scalar S>
Vector<S> semigradient(const Task<S>& task, const Network<S>& network, const Output<S>& at) {
  const Vector<S> residual = bellman_residual(task, at.values);
  return combine_gradients(network, at.gates, task.mu.cwiseProduct(residual));
}

template <Scalar S>
Vector<S> sampled_semigradient(const Task<S>& task, const Network<S>& network, const Output<S>& at,
                               const Transition& sample) {
  const S delta = at.values(sample.pair) - sampled_target(task, at.values, sample);
  return delta * gradient(network, at.gates, sample.pair);
}

template <Scalar S>
S semigradient_variance(const Task<S>& task, const Network<S>& network, const Output<S>& at) {
  const Vector<S> mean = semigradient(task, network, at);
  S variance = 0;
  for (const auto& sample : transitions(task.mdp, task.mu)) {
    const Vector<S> sampled = sampled_semigradient(task, network, at, sample);
    variance += sample.probability * squared_distance(sampled, mean);
  }
  return variance;
}

template <Scalar S>
Vector<S> residual_gradient(const Task<S>& task, const Network<S>& network, const Output<S>& at) {
  const Mdp<S>& mdp = task.mdp;
  Vector<S> alpha = task.mu.cwiseProduct(bellman_residual(task, at.values));
  const Vector<S> arriving = transposed_times(mdp.next, alpha);
  for (Index x = 0; x < mdp.pairs(); ++x) {
    alpha(x) -= mdp.gamma * mdp.policy(x) * arriving(mdp.state_of(x));
  }
  return combine_gradients(network, at.gates, alpha);
}

template <Scalar S>
Matrix<S> frozen_kernel(const Network<S>& network) {
  // Counts are exact in double, whose product is quick at any width.
  const Matrix<double> open = network.initial_gates.template cast<double>();
  const Matrix<S> both_open =
      product(open, open.transpose()).unaryExpr([](double n) { return S(static_cast<int>(n)); });
  return product(network.inputs, network.inputs.transpose()).cwiseProduct(both_open) /
         ratio<S>(network.width());
}

template <Scalar S>
S limit_kernel(const Vector<S>& x, const Vector<S>& y) {
  const S u = dot(x, y);
  if (is_zero(u)) return 0;
  const S angle = angle_between(x, y);
  return u * (pi<S>() - angle) / (2 * pi<S>());
}

template <Scalar S>
FunctionClass<S> frozen_class(const Vector<S>& mu, const Network<S>& network) {
  const Vector<S> initial = network_values(network, network.initial());
  const Index d = network.dimension();
  if (mu.size() <= 4 * network.initial().size())
    return {initial, factor_gram(frozen_kernel(network), support(mu)), network.ball.radius};
  // With many more pairs than weights, Φ is smaller than the kernel. Its signs do not matter.
  Matrix<S> gated(mu.size(), network.initial().size());
  for (Index r = 0; r < network.width(); ++r) {
    gated.middleCols(r * d, d) =
        network.inputs.array().colwise() * network.initial_gates.col(r).template cast<S>();
  }
  return {initial, factor_rows(gated, ratio<S>(1, network.width()), support(mu)),
          network.ball.radius};
}

template <Scalar S>
Vector<S> frozen_parameters(const Network<S>& network, const FunctionClass<S>& functions,
                            const Member<S>& member) {
  const Vector<S> alpha = feature_coefficients(functions, member);
  return network.initial() + combine_gradients(network, network.initial_gates, alpha);
}

TDLEMMA_INSTANTIATE(semigradient);
TDLEMMA_INSTANTIATE(sampled_semigradient);
TDLEMMA_INSTANTIATE(semigradient_variance);
TDLEMMA_INSTANTIATE(residual_gradient);
TDLEMMA_INSTANTIATE(frozen_kernel);
TDLEMMA_INSTANTIATE(limit_kernel);
TDLEMMA_INSTANTIATE(frozen_class);
TDLEMMA_INSTANTIATE(frozen_parameters);

}  // namespace tdlemma
