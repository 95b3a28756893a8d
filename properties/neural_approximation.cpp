// Q^π stands for T's own fixed point.

#include "check/declare.hpp"

namespace tdlemma {
namespace {

/// `discount(κ)` is what the best error in the class is divided by.
constexpr auto approximation_with(auto discount) {
  return [discount]<Scalar S>(const FrozenTarget<S>& at, Check<S>& check) {
    const Vector<S> truth = true_values(at);
    const Member<S> nearest = project_on_class(at.mu, at.functions, truth);
    const S error = check.term({"error", "‖f* − Q^π‖"}, norm(at.mu, at.f_star - truth));
    const S best = check.term({"best", "‖ΠQ^π − Q^π‖"}, norm(at.mu, nearest.values - truth));
    check.at_most("‖f* − Q^π‖ ≤ the bound", error, best / discount(at.kappa));
  };
}

const Claim& approximation = declare<FrozenTarget>(
    {.id = "neural.approximation",
     .statement = "‖f* − Q^π‖ ≤ ‖ΠQ^π − Q^π‖/(1−κ)",
     .formula = R"(\|f^* - Q^\pi\| \le \frac{\|\Pi Q^\pi - Q^\pi\|}{1-\kappa})",
     .sources = {sources::neural_post("17")},
     .uses = {"bellman.contraction", "bellman.fixed-point", "projection.nonexpansive",
              "projection.fixed-point"},
     .assumes = {needed(stationary), margin},
     .backups = backups::all},
    approximation_with([](const auto& kappa) { return 1 - kappa; }));

const Claim& sharp_approximation = declare<FrozenTarget>(
    {.id = "neural.approximation.sharp",
     .statement = "‖f* − Q^π‖ ≤ ‖ΠQ^π − Q^π‖/√(1−κ²)",
     .formula = R"(\|f^* - Q^\pi\| \le \frac{\|\Pi Q^\pi - Q^\pi\|}{\sqrt{1-\kappa^2}})",
     .sources = {sources::derived_here()},
     .uses = {"bellman.contraction", "bellman.fixed-point", "projection.fixed-point"},
     .assumes = {stationary, margin},
     .backups = backups::all},
    approximation_with([](const auto& kappa) { return sqrt(1 - square(kappa)); }));

}  // namespace
}  // namespace tdlemma
