// `runtime.h` for the portable back end: Visual C++'s rand(), a time() that follows from the game's
// seed, and pipes that the module's own printing doesn't reach.
#pragma once
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <io.h>
// Not <windows.h>, whose macros take names such as `near`.
extern "C" __declspec(dllimport) int GetProcessTimes(void *, void *, void *, void *, void *);
#else
#include <unistd.h>
#endif

static int REQUESTS, REPLIES;

namespace runtime {

static uint32_t random_state;
static time_t epoch;
static double seeded_at;

static double cpu_seconds() {
#ifdef _WIN32  // where clock() goes by the wall
  int64_t times[4];
  GetProcessTimes((void *)-1, times, times + 1, times + 2, times + 3);
  return (times[2] + times[3]) / 1e7;
#else
  return double(clock()) / CLOCKS_PER_SEC;
#endif
}

static void seed(uint32_t value) {
  random_state = value;
  epoch = value % 2000000000;
  seeded_at = cpu_seconds();
}

static void seeded_srand(unsigned seed) { random_state = seed; }

static int seeded_rand() {
  random_state = random_state * 214013 + 2531011;
  return random_state >> 16 & 32767;
}

static time_t seeded_time(time_t *place) {
  time_t now = epoch + time_t(cpu_seconds() - seeded_at);
  return place ? *place = now : now;
}

static void fail(const char *reason_and_code) {
  char report[100];
  int size = snprintf(report, sizeof report, "!%s\n", reason_and_code);
  if (write(REPLIES, report, size) != size) perror("the report");
  _exit(1);
}

static void prepare() {
  REQUESTS = dup(0), REPLIES = dup(1);
#ifdef _WIN32
  _setmode(REQUESTS, _O_BINARY), _setmode(REPLIES, _O_BINARY);
  dup2(open("NUL", O_RDONLY), 0);
#else
  dup2(open("/dev/null", O_RDONLY), 0);
#endif
  dup2(2, 1);
  setvbuf(stdout, nullptr, _IONBF, 0);  // what was printed must survive a crash
}

}  // namespace runtime

#ifdef KLETKA_RENAMES_CALLS  // for sources that follow in this same unit
#undef RAND_MAX
#define RAND_MAX 32767
#define rand runtime::seeded_rand
#define srand runtime::seeded_srand
#define time runtime::seeded_time
#else  // for other units, by the linker's names: each C library declares these in its own way
#define QUOTED(word) #word
#define LINKED_AS(prefix, name) __asm__(QUOTED(prefix) name)
int linked_rand() LINKED_AS(__USER_LABEL_PREFIX__, "rand");
void linked_srand(unsigned) LINKED_AS(__USER_LABEL_PREFIX__, "srand");
#ifdef _WIN32  // its headers turn time() into _time64(), called directly or through a pointer
time_t linked_time(time_t *) __asm__("_time64");
time_t (*imported_time)(time_t *) __asm__("__imp__time64") = linked_time;
#else
time_t linked_time(time_t *) LINKED_AS(__USER_LABEL_PREFIX__, "time");
#endif

int linked_rand() { return runtime::seeded_rand(); }
void linked_srand(unsigned seed) { runtime::seeded_srand(seed); }
time_t linked_time(time_t *place) { return runtime::seeded_time(place); }
#endif
