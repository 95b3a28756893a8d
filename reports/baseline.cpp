#include "reports/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "reports/wording.hpp"

namespace tdlemma {
namespace {

/// 0 is best.
int badness(const ClaimResult& claim) {
  if (claim.as_expected) return claim.applicable ? 0 : 1;
  return claim.verdict == Verdict::inconclusive ? 2 : 3;
}

void compare_claim(const ClaimResult& old, const ClaimResult& now, std::vector<Change>& changes) {
  if (verdict_text(old) != verdict_text(now) || badness(old) != badness(now)) {
    const bool newly_fails = old.verdict == Verdict::holds && now.verdict == Verdict::refuted &&
                             now.expected != Verdict::refuted;
    changes.push_back({now.id, fmt::format("{} → {}", verdict_text(old), verdict_text(now)),
                       badness(now) > badness(old) || newly_fails});
  }
  if (old.statement != now.statement)
    changes.push_back({now.id, "the statement is now: " + now.statement});
  if (old.tightness() && now.tightness() && std::abs(*old.tightness() - *now.tightness()) > 0.05) {
    changes.push_back(
        {now.id, fmt::format("tightness {} → {}", tightness_text(old), tightness_text(now))});
  }
  if (old.fit && now.fit &&
      (now.fit->low > old.fit->high + 0.01 || now.fit->high < old.fit->low - 0.01)) {
    changes.push_back(
        {now.id, fmt::format("slope {:.2f} → {:.2f}", old.fit->slope, now.fit->slope)});
  }
}

void compare_training(const Results& baseline, const Results& now, std::vector<Change>& changes) {
  for (const Table& table : now.tables) {
    const auto old = std::ranges::find(baseline.tables, table.name, &Table::name);
    const auto has_error = [](const Table& one) {
      return !one.rows.empty() && one.columns.size() > 1 && one.columns[1] == "error";
    };
    if (old == baseline.tables.end() || !has_error(table) || !has_error(*old)) continue;
    const double before = old->rows.back()[1];
    const double after = table.rows.back()[1];
    if (std::abs(after - before) <= 0.1 * before + 1e-20) continue;
    changes.push_back({table.name,
                       fmt::format("final error {} → {}", number_text(before), number_text(after)),
                       !(after < before)});
  }
}

}  // namespace

std::vector<Change> changes_since(const Results& baseline, const Results& now) {
  std::vector<Change> changes;
  for (const ClaimResult& claim : now.claims) {
    const auto old = std::ranges::find(baseline.claims, claim.id, &ClaimResult::id);
    if (old == baseline.claims.end()) {
      changes.push_back({claim.id, "new: " + verdict_text(claim), !claim.as_expected});
    } else {
      compare_claim(*old, claim, changes);
    }
  }
  for (const ClaimResult& old : baseline.claims) {
    if (std::ranges::count(now.claims, old.id, &ClaimResult::id) == 0)
      changes.push_back({old.id, "no longer checked", true});
  }
  if (baseline.guard && !now.guard)
    changes.push_back({baseline.guard->subject, "no longer checked", true});
  if (now.guard && (!baseline.guard || baseline.guard->passed != now.guard->passed)) {
    changes.push_back(
        {now.guard->subject, now.guard->passed ? "now passes" : "now fails", !now.guard->passed});
  }
  if (baseline.guard && now.guard && baseline.guard->scale != now.guard->scale) {
    changes.push_back({now.guard->subject,
                       fmt::format("scale {} → {}", baseline.guard->scale, now.guard->scale)});
  }
  compare_training(baseline, now, changes);
  return changes;
}

}  // namespace tdlemma
