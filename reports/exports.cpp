#include "reports/exports.hpp"

#include <fmt/format.h>

#include <set>

#include "reports/csv.hpp"
#include "reports/escape.hpp"
#include "reports/findings.hpp"
#include "reports/plot.hpp"
#include "reports/terminal.hpp"
#include "reports/wording.hpp"

namespace tdlemma {

std::string markdown_summary(const Results& results) {
  std::string text = fmt::format("# tdlemma {}\n\nSeed {}. {}\n", escape_markdown(results.command),
                                 results.seed, escape_markdown(summary_text(results)));
  if (results.problem) text += fmt::format("\nProblem: {}\n", escape_markdown(*results.problem));
  for (const std::string& note : results.notes)
    text += fmt::format("\nNote: {}\n", escape_markdown(note));
  for (const FindingGroup& group : findings_of(results)) {
    text += fmt::format("\n## {}\n\n", group.title);
    for (const auto& [claim, finding] : group.items) {
      text += fmt::format("- {}{}\n",
                          claim.empty() ? "" : fmt::format("**{}** ", escape_markdown(claim)),
                          escape_markdown(finding));
    }
  }
  if (results.claims.empty()) return text;
  text +=
      "\n## Claims\n\n| Claim | Verdict | Evidence | Cases | Tightness | Remark |\n|---|---|---|--:|--:|---|\n";
  for (const ClaimResult& claim : results.claims) {
    text += fmt::format("| {} | {} | {} | {} | {} | {} |\n", escape_markdown(claim.id),
                        verdict_text(claim), name_of(claim.evidence), count_text(claim.cases),
                        tightness_text(claim), escape_markdown(remark_text(claim)));
  }
  return text;
}

std::string junit_xml(const Results& results) {
  std::string cases;
  std::map<std::string_view, int> counts;
  const auto add = [&](const std::string& name, double seconds, std::string_view outcome,
                       const std::string& message, const std::string& details) {
    ++counts[outcome];
    cases += fmt::format(R"(  <testcase classname="tdlemma" name="{}" time="{:.3f}">)",
                         escape_xml(name), seconds);
    if (!outcome.empty())
      cases += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", outcome, escape_xml(message),
                           escape_xml(details));
    cases += "</testcase>\n";
  };
  for (const ClaimResult& claim : results.claims) {
    const std::string_view if_surprising =
        claim.verdict == Verdict::inconclusive ? "error" : "failure";
    const std::string_view if_expected = claim.applicable ? "" : "skipped";
    add(claim.id, claim.seconds, claim.as_expected ? if_expected : if_surprising,
        fmt::format("{}: {}", verdict_text(claim), remark_text(claim)), claim_details(claim));
  }
  if (const auto& guard = results.guard)
    add(guard->subject, results.seconds, guard->passed ? "" : "failure", guard->summary,
        guard->text());
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"tdlemma {}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}</testsuite>\n",
      escape_xml(results.command), results.claims.size() + (results.guard ? 1 : 0),
      counts["failure"], counts["error"], counts["skipped"], cases);
}

std::string latex_table(const Results& results) {
  std::string text =
      "\\begin{tabular}{lllrr}\n\\hline\nClaim & Verdict & Evidence & Cases & Tightness or slope \\\\\n\\hline\n";
  const auto add = [&](const std::string& name, std::string_view verdict, std::string_view evidence,
                       std::int64_t cases, const std::string& figure) {
    text += fmt::format("\\texttt{{{}}} & {} & {} & {} & {} \\\\\n", escape_latex(name), verdict,
                        evidence, count_text(cases), figure);
  };
  for (const ClaimResult& claim : results.claims) {
    add(claim.id, verdict_text(claim), name_of(claim.evidence), claim.cases,
        claim.fit ? fmt::format("${:.2f} \\pm {:.2f}$", claim.fit->slope,
                                claim.fit->high - claim.fit->slope)
                  : tightness_text(claim));
  }
  if (const auto& guard = results.guard) {
    add(guard->subject, guard->passed ? "passed" : "failed", "guard", guard->cases, "-");
    for (const NamedFault& fault : guard->faults)
      add(fault.name, "fault", "guard", guard->cases, "-");
  }
  return text + "\\hline\n\\end{tabular}\n";
}

std::vector<OutputFile> figure_files(const Results& results) {
  std::vector<OutputFile> files;
  std::set<std::string> taken;
  const auto add = [&](const std::string& prefix, const std::vector<Table>& tables) {
    for (const Table& table : tables) {
      std::string name = file_name(prefix + table.name);
      while (!taken.insert(name).second) name += '-';
      files.push_back({fmt::format("figures/{}.csv", name), table_csv(table)});
      if (!table.plotted.empty())
        files.push_back({fmt::format("figures/{}.svg", name), plot_svg(table, true)});
    }
  };
  add("", results.tables);
  if (results.guard) add("", results.guard->tables);
  for (const ClaimResult& claim : results.claims) add(claim.id + '.', claim.tables);
  return files;
}

}  // namespace tdlemma
