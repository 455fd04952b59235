// Comes before a module that standard C++ rejects: the headers that old compilers pulled in
// unasked, and what they added to them.
#pragma once
#include "rand.h"

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include <algorithm>
#include <string>

#include "functions.h"

#define _cpp_min std::min
#define _cpp_max std::max
#define _MIN std::min
#define _MAX std::max

#if __cplusplus < 201703L
typedef unsigned char byte;
#endif

// What mended code calls.
template <class T> T &kletka_without_const(const T &value) { return const_cast<T &>(value); }

namespace kletka_pointers {
enum Zero { kletka_zero };
#define KLETKA_COMPARISON(is)                                                  \
  template <class T> bool operator is(T *p, Zero) { return int(p != 0) is 0; } \
  template <class T> bool operator is(Zero, T *p) { return 0 is int(p != 0); }
KLETKA_COMPARISON(<) KLETKA_COMPARISON(<=) KLETKA_COMPARISON(>) KLETKA_COMPARISON(>=)
}
using kletka_pointers::kletka_zero;
