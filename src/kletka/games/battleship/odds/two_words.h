// An unsigned 128-bit integer for MSVC, which has none; setup.py has it compile sweep.py as C++.
// It has what Cython's conversions to and from Python's int use, too.
#pragma once
#include <stdint.h>

struct Bits {
  uint64_t low, high;

  Bits() = default;
  constexpr Bits(uint64_t low, uint64_t high) : low(low), high(high) {}
  template <class Integer>
  constexpr Bits(Integer value) : low(uint64_t(value)), high(value < 0 ? ~0ULL : 0) {}
  template <class Integer> explicit operator Integer() const { return Integer(low); }
  explicit operator bool() const { return low || high; }
};

inline bool operator==(Bits a, Bits b) { return a.low == b.low && a.high == b.high; }
inline bool operator!=(Bits a, Bits b) { return !(a == b); }
inline bool operator<(Bits a, Bits b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }
inline bool operator>(Bits a, Bits b) { return b < a; }

inline Bits operator~(Bits a) { return {~a.low, ~a.high}; }
inline Bits operator&(Bits a, Bits b) { return {a.low & b.low, a.high & b.high}; }
inline Bits operator|(Bits a, Bits b) { return {a.low | b.low, a.high | b.high}; }
inline Bits operator-(Bits a, Bits b) { return {a.low - b.low, a.high - b.high - (a.low < b.low)}; }

inline Bits operator<<(Bits a, int by) {
  if (by >= 64) return {0, a.low << (by - 64)};
  return by ? Bits(a.low << by, a.high << by | a.low >> (64 - by)) : a;
}

inline Bits operator>>(Bits a, int by) {
  if (by >= 64) return {a.high >> (by - 64), 0};
  return by ? Bits(a.low >> by | a.high << (64 - by), a.high >> by) : a;
}

inline Bits operator*(Bits a, Bits b) {
  Bits negated = 0;
  for (; b; b = b >> 1, a = a << 1)
    if (b.low & 1) negated = negated - a;
  return 0 - negated;
}

inline Bits &operator&=(Bits &a, Bits b) { return a = a & b; }
inline Bits &operator|=(Bits &a, Bits b) { return a = a | b; }
