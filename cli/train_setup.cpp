#include "cli/train_setup.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <map>

#include "check/parallel.hpp"
#include "cli/problem_option.hpp"
#include "io/input_error.hpp"
#include "mdp/stationary.hpp"
#include "td/descent.hpp"

namespace tdlemma {
namespace {

constexpr Index default_width = 256;
constexpr int default_dimension = 16;
constexpr double default_radius = 2;

void require_positive(const char* name, std::optional<double> value) {
  if (!value || (*value > 0 && std::isfinite(*value))) return;
  throw InputError(fmt::format("{}: expected a positive number, found {}", name, *value));
}

/// The system would grant the memory and then kill the process for using it.
void require_memory(double numbers) {
  const double needed = sizeof(double) * numbers;
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (needed <= installed) return;
  throw InputError(fmt::format("this run needs {:.0f} GB of memory, and there are {:.0f}",
                               needed / 1e9, installed / 1e9));
}

}  // namespace

TrainSetup::TrainSetup(const Options& options) {
  const TrainOptions& chosen = options.train;
  require_positive("--radius", chosen.radius);
  require_positive("--step-size", chosen.step_size);
  require_positive("--temperature", chosen.temperature);
  const SparseProblem sparse = chosen_problem(options);
  if (chosen.backup == "soft" && !sparse.has_equal_actions())
    throw InputError("--backup soft needs the same number of actions in every state");
  const DenseProblem dense = densify_chosen(options, sparse, 3e8);
  const Problem& problem = dense.problem;
  notes_ = notes_on(sparse, chosen.sampling != "population");
  for (const SparseProblem::Pair& pair : sparse.pairs)
    pairs_.push_back({sparse.states[pair.state].name, pair.action, dense.place_of[pairs_.size()]});
  const std::map<std::string, BackupKind> backups{
      {"evaluate", BackupKind::evaluate}, {"max", BackupKind::max}, {"soft", BackupKind::soft}};
  const std::map<std::string, Sampling> samplings{
      {"population", Sampling::population}, {"iid", Sampling::iid}, {"markov", Sampling::markov}};
  const std::map<std::string, ModelKind> kinds{{"network", ModelKind::network},
                                               {"frozen", ModelKind::frozen},
                                               {"linear", ModelKind::linear}};
  task_ = stationary_task<double>(
      problem, {.kind = backups.at(chosen.backup), .temperature = chosen.temperature});
  kind_ = kinds.at(chosen.model);
  choose_model(problem, options);
  for (Index x = 0; x < inputs_.rows(); ++x) {  // a repeated action must look like its original
    if (dense.source[x] >= 0) inputs_.row(x) = inputs_.row(dense.place_of[dense.source[x]]).eval();
  }
  schedule_ = {.steps = chosen.steps, .sampling = samplings.at(chosen.sampling)};
  schedule_.step_size = chosen.step_size ? *chosen.step_size : default_step_size();
  if (options.out) schedule_.record_at = log_spaced(chosen.steps, 5);
}

void TrainSetup::choose_model(const Problem& problem, const Options& options) {
  const TrainOptions& chosen = options.train;
  const bool has_network = !problem.weights.empty() && kind_ != ModelKind::linear;
  const bool uses_network = has_network && !chosen.width;
  const bool is_dimension_given = !problem.features.empty() || uses_network;
  if (is_dimension_given && chosen.dimension && chosen.dimension != problem.dimension) {
    throw InputError(fmt::format("--dimension: the problem has {} features", problem.dimension));
  }
  const int dimension =
      chosen.dimension.value_or(problem.dimension > 0 ? problem.dimension : default_dimension);
  inputs_ = problem.features.empty()
                ? draw_inputs(Random(options.seed).fork("features"), problem.pairs(), dimension)
                : lift_matrix<double>(problem.features, problem.pairs());
  radius_ = chosen.radius;
  if (kind_ == ModelKind::linear) {
    if (chosen.width) throw InputError("--width: a linear model has no width");
    return;
  }
  radius_ = chosen.radius.value_or(has_network ? problem.radius.approx() : default_radius);
  width_ = chosen.width.value_or(has_network ? problem.width : default_width);
  // Recording takes three n×n matrices, and the frozen model two.
  const int kernels = options.out ? 3 : 2 * static_cast<int>(kind_ == ModelKind::frozen);
  require_memory(
      (4 * static_cast<double>(width_) * dimension + kernels * square<double>(problem.pairs())) *
      std::min(chosen.seeds, thread_count(options.jobs)));
  if (!uses_network) return;
  weights_ = lift_vector<double>(problem.weights);
  signs_ = lift_vector<double>(problem.signs);
}

/// The theorems' step, with γ for κ where a greedy backup has no margin.
double TrainSetup::default_step_size() const {
  const double kappa = contraction_modulus(task_);
  const double modulus = kappa < 1 ? kappa : task_.mdp.gamma;
  if (modulus == 1) throw InputError("--step-size is needed when γ = 1");
  return schedule_.sampling == Sampling::population
             ? population_step_size(modulus)
             : stochastic_step_size(modulus, static_cast<double>(schedule_.steps));
}

Learner TrainSetup::learner(std::uint64_t seed) const {
  if (kind_ == ModelKind::linear || weights_.size() > 0)
    return {kind_, inputs_, weights_, signs_, radius_};
  Learner drawn = draw_network(Random(seed).fork("network"), inputs_, width_, radius_.value());
  drawn.kind = kind_;
  return drawn;
}

}  // namespace tdlemma
