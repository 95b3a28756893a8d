#include "check/declare.hpp"

namespace tdlemma {
namespace {

const Claim& qlearning_margin = declare<TwoFunctions>(
    {.id = "qlearning.margin",
     .statement = "‖max_a f − max_a g‖ ≤ ‖f − g‖/√π_min, and likewise for log-sum-exp",
     .formula = R"(\|\max_a f - \max_a g\| \le \|f - g\|/\sqrt{\pi_{\min}})",
     .sources = {sources::neural_post(
         "19, with an explicit margin for its “stronger assumptions”")},
     .assumes = {stationary, exploring},
     .backups = backups::greedy},
    []<Scalar S>(const TwoFunctions<S>& at, Check<S>& check) {
      Vector<S> difference(at.mdp.pairs());
      for (Index x = 0; x < difference.size(); ++x) {
        const Index state = at.mdp.state_of(x);
        difference(x) = greedy_value(at, at.f, state) - greedy_value(at, at.g, state);
      }
      const S least = check.term(terms::pi_min, least_action_probability(at.mdp));
      const S before = check.term({"before", "‖f − g‖"}, norm(at.mu, at.f - at.g));
      const S after = check.term({"after", "‖max_a f − max_a g‖"}, norm(at.mu, difference));
      check.at_most("‖max f − max g‖ ≤ ‖f − g‖/√π_min", after, before / sqrt(least));
    });

}  // namespace
}  // namespace tdlemma
