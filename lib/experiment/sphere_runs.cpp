#include "experiment/sphere_runs.hpp"

namespace tdlemma {

SphereRuns::SphereRuns(Index width, Random random)
    : c1(sphere_regularity<double>(dimension) * std::sqrt(dimension / (dimension - 2.0))) {
  constexpr int steps = 4;
  constexpr double eta =
      4;  // large, to be on the ball's boundary at once: the lemmas are for any W there
  const Vector<double> axis = draw_inputs(random.fork("axis"), 1, dimension).transpose();
  mdp = {.gamma = 0.9,
         .turn = Matrix<double>::Identity(dimension, dimension) -
                 2 * product<double>(axis, axis.transpose()),
         .turn_probability = 0.7,
         .reward_slope = draw_inputs(random.fork("reward"), 1, dimension).transpose(),
         .reward_offset = 1};
  const auto results = replicate(16, [&](std::size_t i) {
    const Learner start = draw_network(random.fork(i), Matrix<double>(0, dimension), width, radius);
    const SphereNetwork network{start.signs, start.weights};
    Vector<double> w = start.weights;
    for (int t = 0; t < steps; ++t)
      w = projected_step<double>({start.weights, radius}, w, eta,
                                 sphere_semigradient(mdp, network, w, w));
    return std::pair(sphere_squared_linearization(network, w),
                     squared_distance(sphere_semigradient(mdp, network, w, w),
                                      sphere_semigradient(mdp, network, w, start.weights)));
  });
  for (const auto& [linearization, gap] : results) {
    squared_linearizations.push_back(linearization);
    squared_gaps.push_back(gap);
  }
  measured = {"d = 4, γ = 0.9, B = 1", steps, static_cast<double>(width)};
}

}  // namespace tdlemma
