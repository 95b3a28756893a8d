// The format tdlemma-results/1.

#include "check/results.hpp"
#include "mdp/json.hpp"

namespace tdlemma {
namespace {

template <class T>
Json to_json(const T& value) {
  return value;
}
Json to_json(Verdict verdict) { return name_of(verdict); }
Json to_json(const Witness& witness);
Json to_json(const Conclusion& conclusion);
Json to_json(const ClaimResult& claim);
Json to_json(const Table& table);
Json to_json(const GuardResult& guard);
Json to_json(const NamedFault& fault) {
  return {{"name", fault.name}, {"symptom", fault.symptom}, {"fix", fault.fix}};
}
Json to_json(const Fit& fit) {
  return {{"slope", fit.slope}, {"low", fit.low}, {"high", fit.high}, {"printed", fit.printed}};
}

template <class T>
Json to_json(const std::optional<T>& value) {
  return value ? to_json(*value) : Json();
}

template <class T>
Json to_json(const std::vector<T>& values) {
  Json array = Json::array();
  for (const T& value : values) array.push_back(to_json(value));
  return array;
}

Json to_json(const Witness& witness) {
  return {{"path", witness.path},
          {"excess", witness.excess},
          {"complexity", witness.complexity},
          {"document", Json::parse(witness.document)}};
}

Json to_json(const Table& table) {
  return {{"name", table.name},
          {"title", table.title},
          {"columns", table.columns},
          {"rows", table.rows},
          {"row_labels", table.row_labels},
          {"plotted", table.plotted},
          {"log_x", table.log_x},
          {"log_y", table.log_y}};
}

Json to_json(const GuardResult& guard) {
  return {{"subject", guard.subject},
          {"passed", guard.passed},
          {"cases", guard.cases},
          {"summary", guard.summary},
          {"faults", to_json(guard.faults)},
          {"scale", guard.scale},
          {"failing_case", to_json(guard.failing_case)},
          {"details", guard.details},
          {"replay", guard.replay},
          {"not_tested", guard.not_tested},
          {"tables", to_json(guard.tables)},
          {"text", guard.text()}};
}

Json to_json(const Conclusion& conclusion) {
  return {{"label", conclusion.label},
          {"identity", conclusion.is_identity},
          {"evidence", name_of(conclusion.evidence)},
          {"tightness", to_json(conclusion.tightness)}};
}

Json to_json(const ClaimResult& claim) {
  Json hypotheses = Json::array();
  for (const HypothesisResult& hypothesis : claim.hypotheses) {
    const auto proof = claim.without.find(hypothesis.name);
    hypotheses.push_back(
        {{"name", hypothesis.name},
         {"meaning", hypothesis.meaning},
         {"needed", hypothesis.is_needed},
         {"dropped", hypothesis.is_dropped},
         {"witness", proof == claim.without.end() ? Json() : to_json(proof->second)}});
  }
  return {{"id", claim.id},
          {"verdict", to_json(claim.verdict)},
          {"evidence", name_of(claim.evidence)},
          {"cases", claim.cases},
          {"tightness", to_json(claim.tightness())},
          {"witness", claim.smallest ? Json(claim.smallest->path) : Json()},
          {"expected", to_json(claim.expected)},
          {"as_expected", claim.as_expected},
          {"applicable", claim.applicable},
          {"reason", claim.reason},
          {"statement", claim.statement},
          {"formula", claim.formula},
          {"sources", claim.sources},
          {"uses", claim.uses},
          {"repair", claim.repair},
          {"hypotheses", hypotheses},
          {"conclusions", to_json(claim.conclusions)},
          {"climbed", claim.climbed},
          {"certified", claim.certified},
          {"undecided", claim.undecided},
          {"unmet", claim.unmet},
          {"regimes", claim.regimes},
          {"must_reach", claim.must_reach},
          {"histogram", claim.histogram},
          {"smallest", to_json(claim.smallest)},
          {"worst", to_json(claim.worst)},
          {"failures", claim.failures},
          {"doubts", claim.doubts},
          {"fit", to_json(claim.fit)},
          {"bounded_runs", claim.bounded_runs},
          {"informative_runs", claim.informative_runs},
          {"limits", claim.limits},
          {"tables", to_json(claim.tables)},
          {"seconds", claim.seconds}};
}

}  // namespace

std::string results_to_json(const Results& results) {
  return readable_json({{"format", "tdlemma-results/1"},
                        {"command", results.command},
                        {"seed", results.seed},
                        {"problem", to_json(results.problem)},
                        {"notes", results.notes},
                        {"seconds", results.seconds},
                        {"claims", to_json(results.claims)},
                        {"guard", to_json(results.guard)},
                        {"tables", to_json(results.tables)}});
}

}  // namespace tdlemma
