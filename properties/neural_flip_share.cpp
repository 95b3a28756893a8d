#include "check/declare.hpp"

namespace tdlemma {
namespace {

const Claim& flip_share_claim = declare<NetworkPoint>(
    {.id = "neural.flip-share",
     .statement =
         "at each x, the flipped gates number at most the largest k whose k smallest (W_r(0)·x)² sum to at most B²",
     .formula =
         R"(\#\{r \text{ flipped at } x\} \le \max\Big\{|R| : \sum_{r\in R}(W_r(0)\cdot x)^2 \le B^2\Big\})",
     .sources = {sources::derived_here()},
     .assumes = {unit_features, in_ball}},
    []<Scalar S>(const NetworkPoint<S>& at, Check<S>& check) {
      const Eigen::ArrayXi flipped = flip_counts(at.network, at.q.gates);
      const Eigen::ArrayXi most = most_flips(at.network);
      for (Index x = 0; x < at.mdp.pairs(); ++x) {
        const S count = check.term({"flipped", "the number of flipped gates at x"}, flipped(x));
        const S bound = check.term({"k", "the largest k at x"}, most(x));
        check.at_most("flipped ≤ k", count, bound);
      }
    });

}  // namespace
}  // namespace tdlemma
