// Since 3.14 Python measures its stack at the start, and raises RecursionError near the end of that.
// A warm host's child is given another limit afterwards.
#pragma once

#include <Python.h>

#include "forkserver.h"

// Null before Python 3.14.1.
extern "C" __attribute__((weak)) int PyUnstable_ThreadState_SetStackProtection(PyThreadState *,
                                                                               void *, size_t);

inline void use_whole_stack() {
  const uint64_t IN_USE = 256 << 10, AMPLE = uint64_t(1) << 36, limit = forkserver::stack_limit;
  if (!PyUnstable_ThreadState_SetStackProtection) return;
  size_t size = (limit < AMPLE ? limit : AMPLE) - IN_USE;
  char *here = (char *)__builtin_frame_address(0);
  PyUnstable_ThreadState_SetStackProtection(PyThreadState_Get(), here - size, size);
}
