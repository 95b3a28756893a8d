#pragma once

#include <vector>

#include "numeric/ball.hpp"

namespace tdlemma {

/// Σ a·b, rounded once, which is quicker than `add_product` term by term. It borrows
/// the factors, so they must stay as they are until `take`.
class ProductSum {
 public:
  void add(const Ball& a, const Ball& b);
  /// The sum so far. The next one starts from 0.
  Ball take();

 private:
  Ball with_exact_factor_;
  std::vector<Ball::Enclosure> factors_;  ///< a and b in turn
};

}  // namespace tdlemma
