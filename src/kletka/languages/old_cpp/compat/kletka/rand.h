// Comes before every module: the host's rand() has Visual C++'s range.
#pragma once
#include <stdlib.h>
#ifndef KLETKA_MODERN
#undef RAND_MAX
#define RAND_MAX 32767
#endif
