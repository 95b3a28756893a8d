#include "fast/training.hpp"

namespace tdlemma {

Matrix<double> draw_inputs(Random random, Index pairs, Index dimension) {
  Matrix<double> inputs(pairs, dimension);
  for (double& entry : inputs.reshaped<Eigen::RowMajor>()) entry = random.normal();
  return inputs.rowwise().normalized();
}

Learner draw_network(Random random, Matrix<double> inputs, Index width, double radius) {
  const Index d = inputs.cols();
  Learner learner{ModelKind::network, std::move(inputs), Vector<double>(width * d),
                  Vector<double>(width), radius};
  const double deviation = 1 / std::sqrt(static_cast<double>(d));
  for (Index r = 0; r < width; ++r) {
    learner.signs(r) = static_cast<double>(random() >> 63) * 2 - 1;
    for (double& weight : learner.weights.segment(r * d, d)) weight = deviation * random.normal();
  }
  return learner;
}

}  // namespace tdlemma
