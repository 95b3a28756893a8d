#include "reports/html.hpp"

#include <kainjow/mustache.hpp>

#include "reports/wording.hpp"

namespace tdlemma {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr const char* page = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tdlemma {{command}}</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
  body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
  table { border-collapse: collapse; }
  th, td { padding: .2rem .7rem; text-align: left; border-bottom: 1px solid #8884; }
  .number { text-align: right; }
  pre, .wide { overflow-x: auto; }
</style>
<h1>tdlemma {{command}}</h1>
<p>{{summary}} Seed {{seed}}.{{#problem}} Problem: {{.}}.{{/problem}}</p>
{{#notes}}<p>{{.}}</p>{{/notes}}
<div class="wide"><table>
<tr><th>Claim<th>Verdict<th class="number">Cases<th class="number">Tightness<th>
{{#claims}}
<tr><td><a href="#{{id}}">{{id}}</a><td>{{verdict}}<td class="number">{{cases}}<td class="number">{{tightness}}<td>{{remark}}
{{/claims}}
</table></div>
{{#claims}}
<h2 id="{{id}}">{{id}}</h2>
<p>{{statement}}</p>
{{#sources}}<p>Source: {{.}}</p>{{/sources}}
<ul>{{#hypotheses}}<li>{{name}}: {{meaning}}{{/hypotheses}}</ul>
<p>Regimes reached:{{#regimes}} {{name}}&nbsp;({{count}}){{/regimes}}</p>
{{#witness}}<p>Counterexample, certified in ball arithmetic:</p><pre>{{.}}</pre>{{/witness}}
{{/claims}}
</html>
)html";

data claim_data(const ClaimResult& claim) {
  list hypotheses;
  for (const HypothesisResult& hypothesis : claim.hypotheses) {
    hypotheses.emplace_back(object{{"name", hypothesis.name}, {"meaning", hypothesis.meaning}});
  }
  list regimes;
  for (const auto& [name, count] : claim.regimes) {
    regimes.emplace_back(object{{"name", name}, {"count", count_text(count)}});
  }
  return object{{"id", claim.id},
                {"verdict", verdict_text(claim)},
                {"cases", count_text(claim.cases)},
                {"tightness", tightness_text(claim)},
                {"remark", remark_text(claim)},
                {"statement", claim.statement},
                {"sources", list(claim.sources.begin(), claim.sources.end())},
                {"hypotheses", hypotheses},
                {"regimes", regimes},
                {"witness", claim.smallest ? data(claim.smallest->document) : data(false)}};
}

}  // namespace

std::string html_report(const Results& results) {
  list claims;
  for (const ClaimResult& claim : results.claims) claims.push_back(claim_data(claim));
  return kainjow::mustache::mustache(page).render(
      object{{"command", results.command},
             {"summary", summary_text(results)},
             {"seed", std::to_string(results.seed)},
             {"problem", results.problem ? data(*results.problem) : data(false)},
             {"notes", list(results.notes.begin(), results.notes.end())},
             {"claims", claims}});
}

}  // namespace tdlemma
