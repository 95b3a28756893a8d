// The commands that give verdicts on claims.

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "check/verify.hpp"
#include "check/witness.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_option.hpp"
#include "cli/progress.hpp"
#include "mdp/files.hpp"
#include "reports/terminal.hpp"

namespace tdlemma {
namespace {

Results verify_with_progress(const Options& options) {
  Progress progress;
  return verify(match_claims(options.patterns),
                {.seed = options.seed,
                 .cases = options.cases,
                 .jobs = options.jobs,
                 .problem = chosen_problem(options),
                 .progress = [&](std::size_t done, std::size_t total, std::string_view id) {
                   progress.show(static_cast<double>(done) / static_cast<double>(total), id);
                 }});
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

int replay_command(const Options& options) {
  Results results{.command = "replay",
                  .claims = {replay(parse_witness(read_file(options.witness), options.witness))}};
  ClaimResult& claim = results.claims.front();
  if (claim.smallest) claim.smallest->path = options.witness;
  std::cout << (options.json ? results_to_json(results) : claim_details(claim));
  return claim.verdict == Verdict::inconclusive ? 3 : 0;
}

}  // namespace tdlemma
