#include "check/declare.hpp"

namespace tdlemma {
namespace {

const Claim& one_point_monotonicity =
    declare<NeuralStep>({.id = "neural.one-point-monotonicity",
                         .statement = "⟨g₀(W), W − W*⟩ ≥ (1−κ)E",
                         .formula = R"(\langle g_0(W), W - W^*\rangle \ge (1-\kappa)E)",
                         .sources = {sources::geometry_post("9"), sources::neural_post("13")},
                         .uses = {"bellman.coercive", "bellman.contraction", "neural.frozen-model",
                                  "projection.fixed-point"},
                         .assumes = {needed(stationary), margin, needed(in_ball)},
                         .backups = backups::all},
                        []<Scalar S>(const NeuralStep<S>& at, Check<S>& check) {
                          const S error = at.frozen_error(at.frozen, check);
                          const S progress = check.term({"progress", "⟨g₀(W), W − W*⟩"},
                                                        dot(at.frozen_g, at.w - at.w_star));
                          check.at_most("(1−κ)E ≤ progress", (1 - at.kappa) * error, progress);
                        });

}  // namespace
}  // namespace tdlemma
