#include "check/declare.hpp"

namespace tdlemma {
namespace {

/// The largest ⟨g, W − V⟩ over V in the ball. It is 0 just where W solves the inequality.
template <Scalar S>
S variational_gap(const ParameterBall<S>& ball, const Vector<S>& w, const Vector<S>& g) {
  return dot(g, w - ball.centre) + ball.radius * length(g);
}

const Claim& projected_fixed_point_claim = declare<NeuralStep>(
    {.id = "projection.fixed-point",
     .statement = "W* solves the variational inequality ⇔ f* = ΠTf* ⇔ MSPBE = 0, and f* is unique",
     .formula =
         R"(\langle g_0(W^*), W - W^*\rangle \ge 0 \;\; \forall W \in S_B \iff f^* = \Pi T f^* \iff \mathrm{MSPBE} = 0)",
     .sources = {sources::geometry_post("2, 8"), sources::neural_post("3, 9")},
     .uses = {"projection.variational", "bellman.contraction"},
     .assumes = {stationary, margin, in_ball},
     .backups = backups::all},
    []<Scalar S>(const NeuralStep<S>& at, Check<S>& check) {
      const ParameterBall<S>& ball = at.network.ball;
      const S error = at.frozen_error(at.frozen, check);
      const S projected_error =
          check.term({"MSPBE", "‖Q₀(W) − ΠTQ₀(W)‖²"}, mspbe(at, at.functions, at.frozen.values));
      const S gap = check.term({"gap", "the largest ⟨g₀(W), W − V⟩ over V in the ball"},
                               variational_gap(ball, at.w, at.frozen_g));

      const Output<S> target = frozen_output(at.network, at.w_star);
      const Vector<S> g_star = semigradient(at, at.network, target);
      const Member<S> image = project_on_class(at.mu, at.functions, back_up(at, at.f_star));
      check.at_most("W* is in the ball", length<S>(at.w_star - ball.centre), at.radius);
      check.equal("W* solves the variational inequality", at.radius * length(g_star),
                  dot(g_star, ball.centre - at.w_star));
      check.equal("f* = Q₀(W*)", at.f_star, target.values);
      check.equal("f* = ΠTf*", at.on_support(at.f_star), at.on_support(image.values));

      // The converses: any W that has either property gives f*.
      check.at_most("(1−κ)²E ≤ MSPBE", square(1 - at.kappa) * error, projected_error);
      check.at_most("(1−κ)E ≤ the variational gap", (1 - at.kappa) * error, gap);
    });

}  // namespace
}  // namespace tdlemma
