// Of DOS, only the pause is left.
#pragma once
#include <time.h>

static inline void delay(unsigned milliseconds) {
  struct timespec pause = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
  nanosleep(&pause, 0);
}
