#pragma once
// How far the network can stray from its frozen model within the ball.

#include "td/network.hpp"

namespace tdlemma {

/// By pair, the number of gates that differ from those at W(0).
template <Scalar S>
Eigen::ArrayXi flip_counts(const Network<S>& network, const Gates& gates) {
  return (gates != network.initial_gates).rowwise().count().template cast<int>();
}

/// p, the μ-average share of flipped gates.
template <Scalar S>
S flip_share(const Vector<S>& mu, const Network<S>& network, const Gates& gates);

/// By pair, the largest k whose k smallest (W_r(0)·x)² sum to at most B².
template <Scalar S>
Eigen::ArrayXi most_flips(const Network<S>& network);

/// The supremum over the ball of |Q − Q₀|(x), with the neurons to move to attain it.
template <Scalar S>
struct WorstGap {
  S size;
  std::vector<Index> neurons;
};

/// By pair, m^(−1/2)·max over a sign s and k ≥ 0 of B·|x|·√k less the k smallest |W_r(0)·x| with
/// b_r = s.
template <Scalar S>
std::vector<WorstGap<S>> worst_gaps(const Network<S>& network);

/// The μ-average of their squares, which is at least the supremum of L².
template <Scalar S>
S worst_squared_linearization(const Vector<S>& mu, const Network<S>& network) {
  const std::vector<WorstGap<S>> gaps = worst_gaps(network);
  return squared_norm(mu, Vector<S>::NullaryExpr(mu.size(), [&](Index x) { return gaps[x].size; }));
}

}  // namespace tdlemma
