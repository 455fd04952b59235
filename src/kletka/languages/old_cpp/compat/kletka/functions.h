// What old compilers added to the library. This is C and C++.
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "keywords.h"

static inline char *strrev(char *text) {
  for (char *first = text, *end = text + strlen(text); first + 1 < end; first++) {
    char letter = *first;
    *first = *--end, *end = letter;
  }
  return text;
}

static inline char *_ui64toa(unsigned long long value, char *text, int base) {
  char *end = text;
  do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[value % base];
  while (value /= base);
  *end = 0;
  return strrev(text);
}

// Only base 10 has a sign; the others show the bits.
static inline char *_i64toa(long long value, char *text, int base) {
  if (value >= 0 || base != 10) return _ui64toa(value, text, base);
  *text = '-';
  return _ui64toa(0ULL - value, text + 1, base) - 1;
}

static inline char *itoa(int value, char *text, int base) {
  return _i64toa(base == 10 ? (long long)value : (unsigned)value, text, base);
}

static inline char *ltoa(long value, char *text, int base) { return _i64toa(value, text, base); }
static inline char *ultoa(unsigned long value, char *text, int base) {
  return _ui64toa(value, text, base);
}

static inline int stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
static inline int strcmpi(const char *a, const char *b) { return strcasecmp(a, b); }
static inline int strnicmp(const char *a, const char *b, size_t n) { return strncasecmp(a, b, n); }

static inline char *strlwr(char *text) {
  for (char *letter = text; *letter; letter++) *letter = tolower((unsigned char)*letter);
  return text;
}

static inline char *strupr(char *text) {
  for (char *letter = text; *letter; letter++) *letter = toupper((unsigned char)*letter);
  return text;
}

static inline char *strset(char *text, int letter) {
  return (char *)memset(text, letter, strlen(text));
}

static inline void randomize() { srand(time(0)); }

#ifdef __cplusplus
#define KLETKA_OURS ::  // and not the source's own function of that name
static inline int random(int bound) { return int((long long)rand() * bound / (RAND_MAX + 1LL)); }
#else
#define KLETKA_OURS
#define random(bound) ((int)((long long)rand() * (bound) / (RAND_MAX + 1LL)))
#define min(a, b) __min(a, b)
#define max(a, b) __max(a, b)
#endif

#define _itoa KLETKA_OURS itoa
#define _ltoa KLETKA_OURS ltoa
#define _ultoa KLETKA_OURS ultoa
#define _stricmp KLETKA_OURS stricmp
#define _strcmpi KLETKA_OURS strcmpi
#define _strnicmp KLETKA_OURS strnicmp
#define _strrev KLETKA_OURS strrev
#define _strlwr KLETKA_OURS strlwr
#define _strupr KLETKA_OURS strupr
#define _strset KLETKA_OURS strset
