#include "check/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace tdlemma {
namespace {

template <class Key>
void keep_least(std::optional<Witness>& kept, const std::optional<Witness>& other, Key key) {
  if (other && (!kept || key(*other) < key(*kept))) kept = other;
}

std::string most_missed_hypothesis(const ClaimResult& result) {
  const auto most = std::ranges::max_element(result.unmet, {}, &Counts::value_type::second);
  const auto hypothesis =
      std::ranges::find(result.hypotheses, most->first, &HypothesisResult::name);
  if (hypothesis == result.hypotheses.end()) return most->first;
  return fmt::format("{} ({})", hypothesis->name, hypothesis->meaning);
}

/// Why surviving these random cases shows nothing, or "" if it does show something.
std::string weakness(const ClaimResult& result, Run run) {
  std::int64_t discarded = 0;
  for (const auto& entry : result.unmet) discarded += entry.second;
  if (discarded > result.cases - result.climbed) {
    return "most cases missed " + most_missed_hypothesis(result);
  }
  for (const std::string& regime : result.must_reach) {
    if (!result.regimes.contains(regime)) return "no case reached the regime " + regime;
  }
  for (const HypothesisResult& hypothesis : result.hypotheses) {
    if (run == Run::full && hypothesis.is_needed && !result.without.contains(hypothesis.name)) {
      return fmt::format("no counterexample shows that {} is needed", hypothesis.name);
    }
  }
  return "";
}

/// What stands in the way of a verdict other than a refutation, or "".
std::string obstacle(const ClaimResult& result, Run run) {
  if (!result.doubts.empty()) return result.doubts.front();
  if (result.cases == 0) {
    return result.unmet.empty() ? "it is about problems of its own"
                                : "needs " + most_missed_hypothesis(result);
  }
  if (result.undecided > 0)
    return fmt::format("{} cases were undefined, or too close to call", result.undecided);
  if (result.evidence == Evidence::certified &&
      (result.certified == 0 || result.conclusions.empty())) {
    return "no comparison was certified";
  }
  return run == Run::on_given_problem ? "" : weakness(result, run);
}

}  // namespace

void merge_conclusion(std::vector<Conclusion>& conclusions, const Conclusion& other) {
  const auto place = std::ranges::lower_bound(conclusions, other.label, {}, &Conclusion::label);
  if (place == conclusions.end() || place->label != other.label) {
    conclusions.insert(place, other);
  } else {
    place->tightness = std::max(place->tightness, other.tightness);
  }
}

void Tally::merge(const Tally& other) {
  cases += other.cases;
  climbed += other.climbed;
  certified += other.certified;
  undecided += other.undecided;
  seconds += other.seconds;
  for (const auto& [name, count] : other.unmet) unmet[name] += count;
  for (const auto& [name, count] : other.regimes) regimes[name] += count;
  std::ranges::transform(histogram, other.histogram, histogram.begin(), std::plus());
  for (const Conclusion& conclusion : other.conclusions) merge_conclusion(conclusions, conclusion);
  keep_least(smallest, other.smallest, [](auto& w) { return std::tie(w.complexity, w.document); });
  keep_least(worst, other.worst,
             [](auto& w) { return std::tuple(-w.excess, w.complexity, w.document); });
  failures.insert(failures.end(), other.failures.begin(), other.failures.end());
  doubts.insert(doubts.end(), other.doubts.begin(), other.doubts.end());
  tables.insert(tables.end(), other.tables.begin(), other.tables.end());
  if (other.fit) fit = other.fit;
  bounded_runs += other.bounded_runs;
  informative_runs += other.informative_runs;
  limits += other.limits;
  without.insert(other.without.begin(), other.without.end());
}

std::optional<double> Tally::tightness() const {
  std::optional<double> closest;
  for (const Conclusion& conclusion : conclusions)
    closest = std::max(closest, conclusion.tightness);
  return closest;
}

void ClaimResult::conclude(Run run) {
  const bool on_given_problem = run == Run::on_given_problem;
  applicable = !on_given_problem || cases > 0;
  reason = obstacle(*this, run);
  if (smallest || !failures.empty()) {
    verdict = Verdict::refuted;
    reason = failures.empty() ? "" : failures.front();
  } else if (!reason.empty()) {
    verdict = Verdict::inconclusive;
  } else if (fit) {
    verdict = fit->low <= fit->printed ? Verdict::consistent : Verdict::inconsistent;
  } else {
    verdict = Verdict::holds;
  }
  const bool is_excused = on_given_problem && (!applicable || verdict == Verdict::holds);
  as_expected = is_excused || (expected ? verdict == *expected : verdict != Verdict::inconclusive);
}

void ClaimResult::conclude_in_part() {
  const bool is_refuted = smallest || !failures.empty();
  verdict = is_refuted ? Verdict::refuted : Verdict::inconclusive;
  reason = is_refuted ? "" : "one shard of a run; `tdlemma report` merges them";
  as_expected = !is_refuted || expected == Verdict::refuted;
}

int Results::exit_status() const {
  if (guard && !guard->passed) return 1;
  int status = 0;
  for (const ClaimResult& claim : claims) {
    if (claim.as_expected) continue;
    if (claim.verdict != Verdict::inconclusive) return 1;
    status = 3;
  }
  return status;
}

}  // namespace tdlemma
