// The little of Windows that a module has any use for: integer types, timers and memory macros.
#pragma once
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "kletka/minmax.h"

typedef int BOOL, INT, LONG;
typedef char CHAR;
typedef unsigned char BYTE, UCHAR;
typedef unsigned short WORD, USHORT;
typedef unsigned DWORD, UINT, ULONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef struct {
  LONG x, y;
} POINT;
typedef union {
  struct {
    DWORD LowPart;
    LONG HighPart;
  };
  LONGLONG QuadPart;
} LARGE_INTEGER;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define ZeroMemory(place, size) memset(place, 0, size)
#define FillMemory(place, size, value) memset(place, value, size)
#define CopyMemory memcpy
#define MoveMemory memmove

// The first reading follows from the game's seed, so srand(GetTickCount()) repeats between runs.
inline DWORD GetTickCount() {
  static const DWORD first = time(0);
  static const clock_t start = clock();
  return first + (clock() - start) / (CLOCKS_PER_SEC / 1000);
}

inline DWORD timeGetTime() { return GetTickCount(); }
inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *rate) { return rate->QuadPart = 1000; }

inline BOOL QueryPerformanceCounter(LARGE_INTEGER *count) {
  count->QuadPart = GetTickCount();
  return TRUE;
}

inline void Sleep(DWORD milliseconds) {
  timespec pause = {time_t(milliseconds / 1000), long(milliseconds % 1000) * 1000000};
  nanosleep(&pause, 0);
}

inline void OutputDebugString(const char *text) { fputs(text, stdout); }
