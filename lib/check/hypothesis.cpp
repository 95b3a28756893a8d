#include "check/hypothesis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "check/unit_vector.hpp"

namespace tdlemma {
namespace {

bool is_in_unit_ball(std::span<const Rational> v) { return compare_with_unit_length(v) <= 0; }

void pull_into_unit_ball(std::span<Rational> v) {
  if (!is_in_unit_ball(v)) snap_to_sphere(v);
}

auto feature_of(auto& subject, int pair) {
  const auto length = static_cast<std::size_t>(subject.dimension);
  return std::span(subject.features).subspan(pair * length, length);
}

bool has_unit_features(const Case& subject) {
  for (int x = 0; x < subject.pairs(); ++x) {
    if (!is_in_unit_ball(feature_of(subject, x))) return false;
  }
  return true;
}

void make_unit_features(Case& subject) {
  for (int x = 0; x < subject.pairs(); ++x) pull_into_unit_ball(feature_of(subject, x));
}

Rational least_action_probability(const Case& subject) {
  Rational least = 1;
  for (auto row = subject.policy.begin(); row != subject.policy.end(); row += subject.actions) {
    const Rational total = std::accumulate(row, row + subject.actions, Rational());
    least = std::min(least, *std::min_element(row, row + subject.actions) / total);
  }
  return least;
}

void explore(Case& subject) { std::ranges::replace(subject.policy, Rational(0), Rational(1)); }

bool has_margin(const Case& subject) {
  return !is_greedy(subject.backup) ||
         subject.gamma * subject.gamma < least_action_probability(subject);
}

/// Scaling rather than clipping keeps κ spread over (0, 1), and as near 1 as γ was.
void make_margin(Case& subject) {
  if (has_margin(subject)) return;
  explore(subject);
  const double ceiling = std::sqrt(least_action_probability(subject).approx());
  constexpr int grid = 1 << 16;
  subject.gamma = Rational(static_cast<int>(subject.gamma.approx() * ceiling * grid), grid);
}

}  // namespace

constinit const Hypothesis stationary{"stationary", "μ is the stationary law of the chain",
                                      [](const Case& subject) { return subject.weighting.empty(); },
                                      [](Case& subject) { subject.weighting.clear(); },
                                      Part::weighting};

constinit const Hypothesis unit_features{"unit-features", "|x| ≤ 1 for every pair",
                                         has_unit_features, make_unit_features, Part::features};

constinit const Hypothesis in_ball{
    "in-ball", "|W − W(0)| ≤ B",
    [](const Case& subject) { return is_in_unit_ball(subject.offset); },
    [](Case& subject) { pull_into_unit_ball(subject.offset); }, Part::point};

constinit const Hypothesis theta_in_ball{
    "in-ball", "|θ| ≤ B", [](const Case& subject) { return is_in_unit_ball(subject.theta); },
    [](Case& subject) { pull_into_unit_ball(subject.theta); }, Part::linear_point};

constinit const Hypothesis exploring{
    "exploring", "π_min > 0: the policy tries every action",
    [](const Case& subject) { return std::ranges::none_of(subject.policy, &Rational::is_zero); },
    explore, Part::mdp};

constinit const Hypothesis margin{"margin", "γ² < π_min if the backup is max or log-sum-exp",
                                  has_margin, make_margin, Part::mdp};

constinit const Hypothesis small_step{
    "small-step", "η is at most the largest step stated",
    [](const Case& subject) { return subject.step_share <= 1; },
    [](Case& subject) { subject.step_share = std::min(subject.step_share, Rational(1)); },
    Part::step_share};

}  // namespace tdlemma
