#include "fast/model.hpp"
#include "fast/tiles.hpp"
#include "td/linear.hpp"

namespace tdlemma::fast {
namespace {

class LinearModel : public Model {
 public:
  explicit LinearModel(const Learner& learner)
      : columns_(learner.inputs.transpose()),
        radius_(learner.radius),
        theta_(Vector<double>::Zero(columns_.rows())),
        sum_(theta_) {}

  void evaluate(std::span<const Index> pairs, double* values) override {
    for (const Index x : pairs) values[x] = columns_.col(x).dot(theta_);
    sum_ += theta_;
  }
  void step_all(const double* increments) override {
    for (Index x = 0; x < columns_.cols(); ++x) theta_ += increments[x] * columns_.col(x);
    project();
  }
  void step_one(Index pair, double increment) override {
    theta_ += increment * columns_.col(pair);
    project();
  }
  void pause(std::int64_t /*steps_ahead*/) override {}

  Target target(const Task<double>& task) override {
    return target_in_class(task, linear_class<double>(task.mu, columns_.transpose(), radius_));
  }
  Vector<double> average_values(std::int64_t count, bool /*frozen*/) override {
    return transposed_times(columns_, average_weights(count));
  }
  Vector<double> weights() override { return theta_; }
  Vector<double> average_weights(std::int64_t count) override {
    return sum_ / static_cast<double>(count);
  }
  Snapshot snapshot(const Task<double>& /*task*/) override {
    const Vector<double> values = transposed_times(columns_, theta_);
    return {values, values, theta_.squaredNorm()};
  }

 private:
  void project() {
    if (radius_) theta_ *= projection_factor(theta_.squaredNorm(), *radius_);
  }

  Matrix<double> columns_;  ///< φ(x) for each pair
  std::optional<double> radius_;
  Vector<double> theta_;
  Vector<double> sum_;
};

}  // namespace

std::unique_ptr<Model> make_linear_model(const Learner& learner) {
  return std::make_unique<LinearModel>(learner);
}

}  // namespace tdlemma::fast
