#pragma once

#include <cstdint>
#include <initializer_list>

namespace tdlemma {

template <class Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) add(member);
  }

  constexpr void add(Enum member, bool when = true) { bits_ |= when ? bit(member) : 0; }
  constexpr void remove(Enum member) { bits_ &= ~bit(member); }
  constexpr bool has(Enum member) const { return (bits_ & bit(member)) != 0; }
  constexpr EnumSet operator|(EnumSet other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  static constexpr std::uint32_t bit(Enum member) { return 1U << static_cast<unsigned>(member); }

  std::uint32_t bits_ = 0;
};

}  // namespace tdlemma
