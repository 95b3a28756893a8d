#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <mutex>
#include <numeric>

#include "check/parallel.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/train_setup.hpp"
#include "fast/curve.hpp"
#include "io/input_error.hpp"
#include "io/json.hpp"
#include "reports/terminal.hpp"

namespace tdlemma {
namespace {

std::vector<Training> train_each_seed(const TrainSetup& setup, const Options& options) {
  std::vector<Training> runs(options.train.seeds);
  const double all_steps = static_cast<double>(setup.schedule().steps) * options.train.seeds;
  Progress progress;
  std::mutex mutex;
  std::int64_t done = 0;
  run_in_parallel(runs.size(), options.jobs, [&](std::size_t i) {
    Schedule schedule = setup.schedule();
    schedule.seed = options.seed + i;
    schedule.progress = [&, reported = std::int64_t{0}](std::int64_t steps) mutable {
      const std::scoped_lock lock(mutex);
      done += steps - std::exchange(reported, steps);
      progress.show(static_cast<double>(done) / all_steps, "training");
    };
    runs[i] = train(setup.task(), setup.learner(schedule.seed), schedule);
  });
  return runs;
}

Json settings_json(const TrainSetup& setup, const TrainOptions& chosen) {
  Json json{{"model", chosen.model},
            {"backup", chosen.backup},
            {"sampling", chosen.sampling},
            {"steps", chosen.steps},
            {"step_size", setup.schedule().step_size},
            {"dimension", setup.inputs().cols()}};
  if (chosen.backup == "soft") json["temperature"] = chosen.temperature;
  if (setup.width() > 0) json["width"] = setup.width();
  if (setup.radius()) json["radius"] = *setup.radius();
  return json;
}

std::string settings_text(const Json& settings) {
  std::string text;
  for (const auto& [name, value] : settings.items()) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name,
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

Table values_table(const TrainSetup& setup, const Options& options,
                   const std::vector<Training>& runs) {
  Table table{.name = "q_out",
              .title = "The model's values at the averaged weights",
              .columns = {"state", "action"}};
  for (std::size_t i = 0; i < runs.size(); ++i)
    table.columns.push_back(fmt::format("seed {}", options.seed + i));
  for (const auto& [state, action, place] : setup.pairs()) {
    auto& row = table.rows.emplace_back(
        std::vector{static_cast<double>(state), static_cast<double>(action)});
    for (const Training& run : runs) row.push_back(run.q_out(place));
  }
  return table;
}

Results results_of(const TrainSetup& setup, const Options& options,
                   const std::vector<Training>& runs) {
  Results results{.command = "train",
                  .seed = options.seed,
                  .problem = options.problem,
                  .notes = {settings_text(settings_json(setup, options.train))}};
  results.notes.insert(results.notes.end(), setup.notes().begin(), setup.notes().end());
  if (is_greedy(setup.task().backup.kind) && !(contraction_modulus(setup.task()) < 1)) {
    results.notes.emplace_back(
        "γ² ≥ π_min, so the target f* that errors are measured from may not be unique.");
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Table& curve = results.tables.emplace_back(
        training_curve(setup.task(), setup.inputs(), setup.schedule(), runs[i]));
    if (runs.size() == 1) break;
    curve.name += fmt::format("-seed-{}", options.seed + i);
    curve.title += fmt::format(", seed {}", options.seed + i);
  }
  results.tables.push_back(values_table(setup, options, runs));
  return results;
}

}  // namespace

int train_command(const Options& options) {
  std::optional<OutputFolder> folder;
  if (options.out) folder.emplace(*options.out);
  const TrainSetup setup(options);
  const std::vector<Training> runs = train_each_seed(setup, options);
  Json json{{"format", "tdlemma-training/1"},
            {"settings", settings_json(setup, options.train)},
            {"notes", setup.notes()},
            {"q_out", {}}};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].q_out.allFinite()) {
      throw InputError("the run overflowed; try a smaller --step-size, or a smaller --radius");
    }
    std::vector<double> values(setup.pairs().size());
    std::ranges::transform(setup.pairs(), values.begin(),
                           [&](const auto& pair) { return runs[i].q_out(pair.place); });
    if (i == 0) json["q_out"] = values;
    if (runs.size() > 1) json["runs"].push_back({{"seed", options.seed + i}, {"q_out", values}});
  }
  if (folder) {
    Results results = results_of(setup, options, runs);
    folder->save(results);
  }
  if (options.json) {
    std::cout << readable_json(json);
    return 0;
  }
  std::cout << settings_text(json["settings"]) << "\n\nq_out\n";
  for (const std::vector<double>& row : values_table(setup, options, runs).rows) {
    std::cout << fmt::format("  {:12}{: .12g}\n", fmt::format("s={} a={}", row[0], row[1]),
                             fmt::join(row.begin() + 2, row.end(), "\t"));
  }
  std::cout << notes_text(setup.notes());
  return 0;
}

}  // namespace tdlemma
