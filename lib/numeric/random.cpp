#include "numeric/random.hpp"

#include <boost/random/normal_distribution.hpp>
#include <cmath>

namespace tdlemma {

Random Random::fork(std::string_view label) const {
  Random result = *this;
  for (const unsigned char letter : label) result = result.fork(std::uint64_t{letter});
  return result;
}

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

double Random::log_uniform(double low, double high) {
  return low * std::pow(high / low, uniform());
}

}  // namespace tdlemma
