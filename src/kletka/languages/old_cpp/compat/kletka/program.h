// Comes before a whole program that is compiled inside a namespace, and starts its `main`.
#pragma once
#include "minmax.h"
#include "old.h"
#include "program_rand.h"

extern "C" void (*kletka_main)();
#ifdef __APPLE__
int kletka_start(int, char **, char **) __asm__("_main");
#else
int kletka_start(int, char **, char **) __asm__("main");
#endif
int kletka_start(int count, char **arguments, char **environment) {
  return ((int (*)(int, char **, char **))kletka_main)(count, arguments, environment);
}

// Libraries that no longer declare gets() still hold it.
#if __cplusplus >= 201402L
extern "C" char *gets(char *);
#endif

inline int flushall() { return fflush(0); }
inline double pow10(int power) { return pow(10., power); }
#define _flushall flushall
#define _fcloseall fcloseall
#define _fileno fileno
#define _getw getw
#define fgetchar getchar
#define fputchar putchar
#define _isnan __builtin_isnan
#define _finite __builtin_isfinite
#define _MAX_PATH 260
