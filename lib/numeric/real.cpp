#include "numeric/real.hpp"

#include "numeric/flint.hpp"

namespace tdlemma {

template <>
Real lift<Real>(const Rational& x) {
  Real result;
  fmpq_get_mpfr(result.backend().data(), raw(x), MPFR_RNDN);
  return result;
}

}  // namespace tdlemma
