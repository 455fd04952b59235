// Visual C++'s rand(), for a whole program; a module takes it from its host.
#pragma once
#include "rand.h"

#ifndef KLETKA_MODERN
__attribute__((weak)) unsigned kletka_random_state = 1;

extern "C" __attribute__((weak)) void srand(unsigned seed) throw() { kletka_random_state = seed; }

extern "C" __attribute__((weak)) int rand() throw() {
  kletka_random_state = kletka_random_state * 214013 + 2531011;
  return kletka_random_state >> 16 & 32767;
}
#endif
