#include "check/declare.hpp"

namespace tdlemma {
namespace {

// TwoFunctions is the setting: it draws an MDP, a backup and two functions, at.f and at.g.
const Claim& residual_bound = declare<TwoFunctions>(
    {.id = "my.residual-bound",
     .statement = "‖f − Tf‖ ≤ (1+κ)‖f − Q^π‖",
     .sources = {"My draft, lemma 2"},
     .assumes = {needed(stationary), margin},
     .backups = backups::all},
    // This runs in double to search and in ball arithmetic to judge.
    []<Scalar S>(const TwoFunctions<S>& at, Check<S>& check) {
      const Vector<S> truth = true_values(at);
      const S error = check.term({"error", "‖f − Q^π‖"}, norm(at.mu, at.f - truth));
      const S residual = check.term({"residual", "‖f − Tf‖"}, sqrt(msbe(at, at.f)));
      check.at_most("residual ≤ (1+κ)·error", residual, (1 + at.kappa) * error);
    });

}  // namespace
}  // namespace tdlemma
