// The commands that give verdicts on claims.

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "check/falsify.hpp"
#include "check/given_problem.hpp"
#include "check/verify.hpp"
#include "check/witness.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_option.hpp"
#include "cli/progress.hpp"
#include "mdp/files.hpp"
#include "mdp/input_error.hpp"
#include "reports/terminal.hpp"
#include "reports/wording.hpp"

namespace tdlemma {
namespace {

Results verify_with_progress(const Options& options) {
  Progress progress;
  return verify(match_claims(options.patterns),
                {.seed = options.seed,
                 .cases = options.cases,
                 .thorough = options.thorough,
                 .jobs = options.jobs,
                 .problem = chosen_problem(options),
                 .progress = [&](std::size_t done, std::size_t total, std::string_view id) {
                   progress.show(static_cast<double>(done) / static_cast<double>(total), id);
                 }});
}

ClaimResult falsify_with_progress(const Question& question, const Options& options) {
  Progress progress;
  const auto show = [&](double share, const Tally& tally) {
    const Conclusion closest{.tightness = tally.tightness()};
    progress.show(share, count_text(tally.cases) + " cases, tightness " + tightness_text(closest));
  };
  return falsify(
      question,
      {.seed = options.seed, .seconds = options.seconds, .jobs = options.jobs, .progress = show});
}

}  // namespace

int verify_command(const Options& options) {
  const OutputFolder folder(options.out);
  Results results = verify_with_progress(options);
  results.problem = options.problem;
  folder.save(results);
  if (options.json) {
    std::cout << results_to_json(results);
  } else {
    const bool in_colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    std::cout << results_table(results, in_colour) << "Report: " << folder.report_path() << '\n';
  }
  return results.exit_status();
}

int falsify_command(const Options& options) {
  if (!std::isfinite(options.seconds) || options.seconds <= 0)
    throw InputError("--seconds: expected a positive number");
  const OutputFolder folder(options.out);
  Results results{.command = "falsify", .seed = options.seed, .problem = options.problem};
  const Question question(find_claim(options.claim), {options.without, options.statement},
                          problem_for_claims(chosen_problem(options), results.notes));
  const ClaimResult& claim = results.claims.emplace_back(falsify_with_progress(question, options));
  folder.save(results);
  std::cout << (options.json ? results_to_json(results) : claim_details(claim));
  return claim.verdict == Verdict::inconclusive ? 3 : 0;
}

int replay_command(const Options& options) {
  Results results{.command = "replay",
                  .claims = {replay(parse_witness(read_file(options.witness), options.witness))}};
  ClaimResult& claim = results.claims.front();
  if (claim.smallest) claim.smallest->path = options.witness;
  std::cout << (options.json ? results_to_json(results) : claim_details(claim));
  return claim.verdict == Verdict::inconclusive ? 3 : 0;
}

}  // namespace tdlemma
