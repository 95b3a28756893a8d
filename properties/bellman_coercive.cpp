#include "check/declare.hpp"

namespace tdlemma {
namespace {

const Claim& coercive =
    declare<TwoFunctions>({.id = "bellman.coercive",
                           .statement = "⟨h, h − γPh⟩ ≥ (1−γ)‖h‖²",
                           .formula = R"(\langle h, h - \gamma P h\rangle \ge (1-\gamma)\|h\|^2)",
                           .sources = {sources::geometry_post("1")},
                           .uses = {"bellman.correlation"},
                           .assumes = {needed(stationary)}},
                          []<Scalar S>(const TwoFunctions<S>& at, Check<S>& check) {
                            const Vector<S> next = expected_next(at.mdp, at.f);
                            const S form = check.term({"form", "⟨h, h − γPh⟩"},
                                                      inner(at.mu, at.f, at.f - at.gamma * next));
                            const S size = check.term({"h2", "‖h‖²"}, squared_norm(at.mu, at.f));
                            check.at_most("(1−γ)‖h‖² ≤ ⟨h, h − γPh⟩", (1 - at.gamma) * size, form);
                          });

}  // namespace
}  // namespace tdlemma
