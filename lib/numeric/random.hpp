#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <string_view>

namespace tdlemma {

/// SplitMix64 (Steele, Lea and Flood, 2014). It costs nothing to seed, so each case has its own,
/// and it gives the same numbers with every standard library.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(std::uint64_t seed) : state_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// A stream that depends on this one's state and on the label, and leaves this one as it is.
  Random fork(std::uint64_t label) const { return Random(Random(Random(*this)() ^ label)()); }
  Random fork(std::string_view label) const;

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
  /// Uniform on low, ..., high.
  int between(int low, int high) { return low + static_cast<int>(uniform() * (high - low + 1)); }
  bool chance(double probability) { return uniform() < probability; }
  double normal();
  /// Uniform in the logarithm.
  double log_uniform(double low, double high);

  template <class Range>
  auto pick(const Range& choices) {
    return std::data(choices)[between(0, static_cast<int>(std::size(choices)) - 1)];
  }

 private:
  std::uint64_t state_;
};

}  // namespace tdlemma
