#include "numeric/rational.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "numeric/flint.hpp"

namespace tdlemma {
namespace {

constexpr int largest_exponent = 400;
constexpr std::size_t longest_number = 10'000;

Rational power(int base, long exponent) {
  Rational result;
  fmpq_pow_si(raw(result), raw(Rational(base)), exponent);
  return result;
}

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Files hold millions of such numbers, and only 2 and 5 can cancel, so no gcd is taken.
Rational over_power_of_ten(std::int64_t numerator, long places) {
  Rational value;
  if (numerator == 0) return value;
  const long twos = std::min<long>(places, std::countr_zero(static_cast<std::uint64_t>(numerator)));
  long fives = 0;
  for (; fives < places && numerator % 5 == 0; ++fives) numerator /= 5;
  fmpz* const denominator = fmpq_denref(raw(value));
  fmpz_set_si(fmpq_numref(raw(value)), numerator >> twos);
  fmpz_set_ui(denominator, 5);
  fmpz_pow_ui(denominator, denominator, places - fives);
  fmpz_mul_2exp(denominator, denominator, places - twos);
  return value;
}

/// Removes a leading sign and returns it.
int take_sign(std::string_view& text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return sign;
}

/// Plain decimals of up to 18 significant digits, in one pass.
std::optional<Rational> parse_short_decimal(std::string_view text) {
  const int sign = take_sign(text);
  std::int64_t digits = 0;
  long places = -1;
  for (const char letter : text) {
    if (letter == '.' && places < 0 && text.size() > 1) {
      places = 0;
    } else if (letter >= '0' && letter <= '9' && digits < 100'000'000'000'000'000) {
      digits = 10 * digits + (letter - '0');
      places += places >= 0 ? 1 : 0;
    } else {
      return std::nullopt;
    }
  }
  if (text.empty()) return std::nullopt;
  return over_power_of_ten(sign * digits, std::max(places, 0L));
}

std::optional<Rational> parse_decimal(std::string_view text) {
  const int sign = take_sign(text);
  long exponent = 0;
  if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view tail = text.substr(mark + 1);
    const int exponent_sign = take_sign(tail);
    if (!all_digits(tail) ||
        std::from_chars(tail.begin(), tail.end(), exponent).ec != std::errc() ||
        exponent > largest_exponent) {
      return std::nullopt;
    }
    exponent *= exponent_sign;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  if (!all_digits(digits)) return std::nullopt;
  Rational value;
  fmpz_set_str(fmpq_numref(raw(value)), digits.c_str(), 10);
  return value * sign * power(10, exponent);
}

template <auto operation>
Rational combine(const Rational& a, const Rational& b) {
  Rational result;
  operation(raw(result), raw(a), raw(b));
  return result;
}

}  // namespace

Rational::Rational(std::int64_t numerator, std::int64_t denominator) {
  if (denominator == 0) throw std::domain_error("division by zero");
  if (denominator > 0 && std::has_single_bit(static_cast<std::uint64_t>(denominator))) {
    // Most drawn numbers are binary fractions, which need no division.
    const int shift = std::countr_zero(static_cast<std::uint64_t>(numerator | denominator));
    numerator >>= shift;
    denominator >>= shift;
  } else {
    const std::int64_t common = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator /= common;
    denominator /= common;
  }
  fmpz_set_si(fmpq_numref(raw(*this)), numerator);
  fmpz_set_si(fmpq_denref(raw(*this)), denominator);
}

void Rational::copy_large(const Rational& other) { fmpq_set(raw(*this), raw(other)); }
void Rational::free_large() { fmpq_clear(raw(*this)); }
double Rational::approx_large() const {
  // Within two units in the last place, and many times quicker than rounding correctly.
  slong top = 0;
  slong bottom = 0;
  const double ratio = fmpz_get_d_2exp(&top, fmpq_numref(raw(*this))) /
                       fmpz_get_d_2exp(&bottom, fmpq_denref(raw(*this)));
  return std::ldexp(ratio, static_cast<int>(std::clamp<slong>(top - bottom, -9999, 9999)));
}

std::optional<Rational> Rational::parse(std::string_view text) {
  if (text.size() > longest_number) return std::nullopt;
  if (auto value = parse_short_decimal(text)) return value;
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) return parse_decimal(text);
  const auto top = parse_decimal(text.substr(0, slash));
  const auto bottom = parse_decimal(text.substr(slash + 1));
  if (!top || !bottom || bottom->is_zero()) return std::nullopt;
  return *top / *bottom;
}

Rational Rational::from_double(double value) {
  if (!std::isfinite(value)) throw std::domain_error("not a finite number");
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return Rational(std::llround(std::ldexp(mantissa, 53)), 1) * power(2, exponent - 53);
}

Rational Rational::nearest(double value, std::int64_t denominator) {
  const double scaled = std::rint(value * static_cast<double>(denominator));
  if (std::abs(scaled) < 0x1p62) return {static_cast<std::int64_t>(scaled), denominator};
  return from_double(value);
}

std::string Rational::text() const {
  const auto spell = [](const Rational& x) {
    return adopt_string(fmpq_get_str(nullptr, 10, raw(x)));
  };
  std::string fraction = spell(*this);
  if (is_integer()) return fraction;
  Rational shifted = abs(*this);
  const std::size_t most_places = spell(shifted).size() - 1;
  for (std::size_t places = 1; places <= most_places; ++places) {
    shifted = shifted * 10;
    if (!shifted.is_integer()) continue;
    std::string digits = spell(shifted);
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, 1, '.');
    if (*this < 0) digits.insert(digits.begin(), '-');
    return digits;
  }
  return fraction;
}

std::int64_t Rational::denominator(std::int64_t cap) const {
  return is_pointer(denominator_) ? cap : std::min(denominator_, cap);
}

long Rational::height() const { return static_cast<long>(fmpq_height_bits(raw(*this))); }

Rational operator+(const Rational& a, const Rational& b) { return combine<fmpq_add>(a, b); }
Rational operator-(const Rational& a, const Rational& b) { return combine<fmpq_sub>(a, b); }
Rational operator*(const Rational& a, const Rational& b) { return combine<fmpq_mul>(a, b); }
Rational operator/(const Rational& a, const Rational& b) {
  if (b.is_zero()) throw std::domain_error("division by zero");
  return combine<fmpq_div>(a, b);
}
Rational operator-(const Rational& a) {
  Rational result;
  fmpq_neg(raw(result), raw(a));
  return result;
}
std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
  return fmpq_cmp(raw(a), raw(b)) <=> 0;
}
bool operator==(const Rational& a, const Rational& b) { return fmpq_equal(raw(a), raw(b)) != 0; }

}  // namespace tdlemma
