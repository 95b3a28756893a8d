#include "numeric/product_sum.hpp"

#include "numeric/flint.hpp"

namespace tdlemma {

void ProductSum::add(const Ball& a, const Ball& b) {
  if (a.is_exact() || b.is_exact()) {
    add_product(with_exact_factor_, a, b);
  } else {
    factors_.push_back(a.enclosure_);
    factors_.push_back(b.enclosure_);
  }
}

Ball ProductSum::take() {
  Ball rest = std::exchange(with_exact_factor_, 0);
  if (factors_.empty()) return rest;
  const auto* first = reinterpret_cast<arb_srcptr>(factors_.data());
  Ball sum;
  arb_dot(AsArb::overwrite(sum), AsArb(rest), 0, first, 2, first + 1, 2, std::ssize(factors_) / 2,
          WorkingPrecision::bits());
  factors_.clear();
  return sum;
}

}  // namespace tdlemma
