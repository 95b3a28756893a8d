#pragma once

#include <Eigen/Core>
#include <utility>

namespace tdlemma {

/// If 1 ≤ size ≤ 8, calls `run` with the size as a compile-time constant and returns true. Drawn
/// cases are this small, and loops of unknown length spend most of their time mispredicting it.
template <class Function>
bool with_small_size(Eigen::Index size, Function run) {
  return [&]<int... below>(std::integer_sequence<int, below...>) {
    return ((size == below + 1 && (run(std::integral_constant<int, below + 1>()), true)) || ...);
  }(std::make_integer_sequence<int, 8>());
}

}  // namespace tdlemma
