#include "mdp/problem_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "mdp/files.hpp"
#include "mdp/problem_file.hpp"

namespace tdlemma {
namespace {

constexpr std::string_view format = "tdlemma-problem/1";

Rational sum(std::span<const Rational> entries) {
  return std::accumulate(entries.begin(), entries.end(), Rational());
}

void check_law(const JsonPlace& place, std::span<const Rational> law) {
  double rough_total = 0;
  for (int i = 0; i < std::ssize(law); ++i) {
    rough_total += law[i].approx();
    if (law[i] < 0) place[i].fail(fmt::format("the probability {} is negative", law[i].text()));
  }
  if (std::abs(rough_total - 1) < 1e-7) return;
  if (const Rational total = sum(law); abs(total - 1) > Rational(1, 1'000'000)) {
    place.fail(fmt::format("the probabilities sum to {:.10g}, not to 1", total.approx()));
  }
}

std::span<const Rational> row(const Numbers& numbers, int index, int length) {
  return std::span(numbers).subspan(static_cast<std::size_t>(index) * length, length);
}

Numbers normalised(Numbers laws, int length) {
  for (auto law = laws.begin(); law != laws.end(); law += length) {
    const Rational total = sum({law, law + length});
    std::for_each(law, law + length, [&](Rational& weight) { weight = weight / total; });
  }
  return laws;
}

void read_episodes(const JsonPlace& root, Problem& problem) {
  problem.terminal.assign(problem.states, 0);
  if (const auto terminal = root.find("terminal")) {
    for (int i = 0; i < terminal->size(0); ++i) {
      const Rational state = (*terminal)[i].number();
      if (!state.is_integer() || state < 0 || state >= problem.states) {
        (*terminal)[i].fail(fmt::format("expected a state from 0 to {}", problem.states - 1));
      }
      problem.terminal[std::lround(state.approx())] = 1;
    }
  }
  if (const auto start = root.find("start")) {
    problem.start = start->numbers({{problem.states, "state"}});
    check_law(*start, problem.start);
    return;
  }
  for (const Rational& ends : problem.terminal) problem.start.push_back(1 - ends);
  if (sum(problem.start).is_zero()) root["terminal"].fail("every state is terminal");
}

void read_dynamics(const JsonPlace& root, Problem& problem) {
  const Extent states{problem.states, "state"};
  const Extent actions{problem.actions, "action"};
  problem.transitions =
      root["transitions"].numbers({states, actions, {states.length, "next state"}});
  problem.rewards = root["rewards"].numbers({states, actions});
  const auto policy = root.find("policy");
  problem.policy = policy ? policy->numbers({states, actions}) : Numbers(problem.pairs(), 1);
  for (int s = 0; s < problem.states; ++s) {
    if (policy) check_law((*policy)[s], row(problem.policy, s, problem.actions));
    for (int a = 0; a < problem.actions; ++a) {
      const int pair = s * problem.actions + a;
      check_law(root["transitions"][s][a], row(problem.transitions, pair, problem.states));
      if (problem.is_terminal(s) && !problem.rewards[pair].is_zero()) {
        root["rewards"][s][a].fail("a terminal state pays nothing; reward the step that enters it");
      }
    }
  }
}

void read_network(const JsonPlace& network, Problem& problem) {
  network.allow_keys({"weights", "signs", "radius"});
  problem.width = network["weights"].size();
  if (problem.dimension == 0) problem.dimension = network["weights"][0].size();
  const Extent neurons{problem.width, "neuron"};
  problem.weights = network["weights"].numbers({neurons, {problem.dimension, "feature"}});
  problem.signs = network["signs"].numbers({neurons});
  for (int r = 0; r < problem.width; ++r) {
    if (abs(problem.signs[r]) != 1) network["signs"][r].fail("a sign is 1 or -1");
  }
  problem.radius = network["radius"].number();
  if (problem.radius <= 0) network["radius"].fail("the radius must be positive");
}

}  // namespace

Problem problem_from_json(const JsonPlace& root) {
  if (root.find("format")) root.expect_format(format);
  root.allow_keys({"format", "description", "gamma", "transitions", "rewards", "policy", "start",
                   "terminal", "features", "network"});
  Problem problem;
  problem.gamma = root["gamma"].number();
  if (problem.gamma < 0 || problem.gamma > 1) root["gamma"].fail("the discount must be in [0, 1]");
  problem.states = root["transitions"].size();
  problem.actions = root["transitions"][0].size();
  read_episodes(root, problem);
  read_dynamics(root, problem);
  if (const auto features = root.find("features")) {
    problem.dimension = (*features)[0].size();
    problem.features =
        features->numbers({{problem.pairs(), "state-action pair"}, {problem.dimension, "feature"}});
  }
  if (const auto network = root.find("network")) read_network(*network, problem);
  return problem;
}

Json problem_to_json(const Problem& problem) {
  const auto array = [](const Numbers& entries, std::initializer_list<int> lengths) {
    std::vector<Extent> shape;
    for (const int length : lengths) shape.push_back({length});
    return exact_json(entries, shape);
  };
  const int states = problem.states;
  const int actions = problem.actions;
  Numbers rewards = problem.rewards;
  Json terminal = Json::array();
  for (int s = 0; s < states; ++s) {
    if (!problem.is_terminal(s)) continue;
    terminal.push_back(s);
    std::fill_n(rewards.begin() + std::ptrdiff_t{s} * actions, actions, 0);
  }
  Json json{
      {"format", format},
      {"gamma", array({problem.gamma}, {})},
      {"transitions", array(normalised(problem.transitions, states), {states, actions, states})},
      {"rewards", array(rewards, {states, actions})},
      {"policy", array(normalised(problem.policy, actions), {states, actions})},
      {"start", array(normalised(problem.start, states), {states})}};
  if (!terminal.empty()) json["terminal"] = terminal;
  if (!problem.features.empty()) {
    json["features"] = array(problem.features, {problem.pairs(), problem.dimension});
  }
  if (!problem.weights.empty()) {
    json["network"] = {{"weights", array(problem.weights, {problem.width, problem.dimension})},
                       {"signs", array(problem.signs, {problem.width})},
                       {"radius", array({problem.radius}, {})}};
  }
  return json;
}

Problem parse_problem(std::string_view text, const std::string& source) {
  return problem_from_json(JsonPlace::parse(text, source));
}

Problem load_problem(const std::filesystem::path& path) {
  return parse_problem(read_file(path), path.string());
}

}  // namespace tdlemma
