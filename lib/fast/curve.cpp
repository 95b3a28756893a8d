#include "fast/curve.hpp"

#include "td/descent.hpp"

namespace tdlemma {
namespace {

/// κ, if the hypotheses of the descent lemma hold and it promises progress.
std::optional<double> modulus_for_bound(const Task<double>& task, const Matrix<double>& inputs,
                                        const Schedule& schedule, const Training& training) {
  const double kappa = contraction_modulus(task);
  const bool has_variance_bound = schedule.sampling == Sampling::iid && training.target.radius &&
                                  task.backup.kind != BackupKind::soft;
  const bool applies = (schedule.sampling == Sampling::population || has_variance_bound) &&
                       4 * schedule.step_size < 1 - kappa &&
                       inputs.rowwise().norm().maxCoeff() <= 1 + 1e-9;
  return applies ? std::optional(kappa) : std::nullopt;
}

double error_bound(const Task<double>& task, double kappa, const Schedule& schedule,
                   const Training& training, std::size_t index) {
  const Record& record = training.records[index];
  const double eta = schedule.step_size;
  const double radius = training.target.radius.value_or(length(training.target.z));
  const DescentLemma<double> lemma{kappa, eta, radius};
  double price = mean_before_last(std::span(training.records).first(index + 1),
                                  [&](const Record& one) { return lemma.price(one.gap); });
  if (schedule.sampling == Sampling::iid)
    price += square(eta * residual_bound(task, training.target.initial_values, radius));
  return lemma.averaged_bound(
      static_cast<double>(record.step), price,
      squared_norm(task.mu, record.average_values - record.frozen_average_values));
}

}  // namespace

double mean_before_last(std::span<const Record> records,
                        const std::function<double(const Record&)>& quantity) {
  double sum = 0;
  for (std::size_t i = 1; i < records.size(); ++i) {
    const auto steps = static_cast<double>(records[i].step - records[i - 1].step);
    const double towards_next =
        (steps - 1) / (2 * steps);  // the next record's step is not among them
    sum += steps * std::lerp(quantity(records[i - 1]), quantity(records[i]), towards_next);
  }
  return sum / static_cast<double>(records.back().step);
}

Table training_curve(const Task<double>& task, const Matrix<double>& inputs,
                     const Schedule& schedule, const Training& training) {
  Table table{.name = "training",
              .title = "Error and bound along the run",
              .columns = {"step", "error", "bound", "E", "L", "Delta", "p", "distance"},
              .plotted = {"error", "bound", "E"}};
  const std::optional<double> kappa = modulus_for_bound(task, inputs, schedule, training);
  for (std::size_t i = 0; i < training.records.size(); ++i) {
    const Record& record = training.records[i];
    const double error = squared_norm(task.mu, record.average_values - training.target.values);
    const double bound =
        kappa && record.step > 0 ? error_bound(task, *kappa, schedule, training, i) : NAN;
    table.rows.push_back({static_cast<double>(record.step), error, bound, record.frozen_error,
                          record.linearization, record.gap, record.flips, record.distance});
  }
  return table;
}

}  // namespace tdlemma
