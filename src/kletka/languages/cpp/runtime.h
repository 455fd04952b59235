// What a C++ module finds around it: Visual C++'s rand(), a time() that follows from the game's
// seed, and a report to the referee of how the module died, by the codes in modules.py.
// The host exports these definitions, so they take the place of the C library's.
#pragma once

#include <strings.h>
#include <time.h>

#include <exception>
#include <initializer_list>
#include <new>

#include "forkserver.h"

namespace runtime {

inline uint32_t random_state;
inline time_t epoch;
inline char *stack_top;

inline void seed(uint32_t value) {
  random_state = value;
  epoch = value % 2000000000;  // with room to tick, it still fits a 32-bit time_t
}

[[noreturn]] inline void fail(const char *reason_and_code, const char *text = "") {
  int size = strcspn(text, "\r\n") % 500;
  dprintf(forkserver::REPLIES, "!%s\ttext=%.*s\n", reason_and_code, size, text);
  _exit(1);
}

inline void *enough(void *block, size_t size) {
  if (!block && size) fail("memory allocation-refused");
  return block;
}

inline void on_forbidden_call(int, siginfo_t *call, void *) {
  switch (call->si_syscall) {
    case SYS_socket: fail("violation used-network");
    case SYS_kill:
    case SYS_tgkill:
    case SYS_ptrace: fail("violation reached-process");
    default: fail("violation started-process");
  }
}

inline void on_bad_address(int, siginfo_t *fault, void *) {
  const size_t STACK_REACH = 80 << 20;
  if (size_t(stack_top - (char *)fault->si_addr) < STACK_REACH)
    fail("memory stack-overflow");
  if (errno == ENOMEM) fail("memory allocation-refused");
  if (errno == EACCES && size_t(fault->si_addr) < 4096)
    fail("crash null-file");
  if (fault->si_code == SEGV_ACCERR)
    fail("crash read-only-address");
  raise(SIGSEGV);  // the handler has been reset, so this kills
}

#if __cpp_exceptions
[[noreturn]] inline void on_uncaught() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc &) {
    fail("memory allocation-refused");
  } catch (const std::exception &error) {
    fail("crash threw", error.what());
  } catch (...) {
  }
  fail("crash threw-unknown");
}

// std::ios_base::Init's constructor. Including <iostream> would double the time to build a host.
void prepare_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev");
#endif

inline void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(signal, &action, nullptr);
}

// Called once, before the host forks.
inline void prepare() {
  stack_top = (char *)__builtin_frame_address(0);
  program_invocation_short_name = (char *)"bot";
  prctl(PR_SET_NAME, "kletka-bot");
  static char output[4096];
  setvbuf(stdout, output, _IOLBF, sizeof output);  // what was printed must survive a crash
  handle(SIGSYS, on_forbidden_call);
#ifndef __SANITIZE_ADDRESS__
  static char spare[1 << 16];
  stack_t spare_stack = {spare, 0, sizeof spare};
  sigaltstack(&spare_stack, nullptr);
  handle(SIGSEGV, on_bad_address);
#endif
#if __cpp_exceptions  // else this host is for modules that use no C++ library
  static char streams;
  prepare_streams(&streams);  // or each module that has them would, in each game
#ifndef __SANITIZE_ADDRESS__
  std::set_terminate(on_uncaught);
#endif
#endif
}

}  // namespace runtime

extern "C" {

void srand(unsigned seed) noexcept { runtime::random_state = seed; }

int rand() noexcept {
  runtime::random_state = runtime::random_state * 214013 + 2531011;
  return runtime::random_state >> 16 & 32767;
}

// Under a CPU limit the process's clock moves only with the kernel's tick; the thread's is exact.
clock_t clock() noexcept {
  timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1000000000 / CLOCKS_PER_SEC);
}

// It ticks with the module's CPU time, which a loaded machine doesn't change.
time_t time(time_t *place) noexcept {
  time_t now = runtime::epoch + clock() / CLOCKS_PER_SEC;
  return place ? *place = now : now;
}

// Console commands left over from debugging do nothing.
int system(const char *command) {
  for (const char *harmless : {"cls", "clear", "pause", "color", "chcp", "title"})
    if (!command || !strncasecmp(command, harmless, strlen(harmless))) return 0;
  runtime::fail("violation ran-command", command);
}

// A refused allocation would otherwise show as a crash, or as a loop that never ends.
#ifndef __SANITIZE_ADDRESS__
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

void *malloc(size_t size) noexcept { return runtime::enough(__libc_malloc(size), size); }

void *calloc(size_t count, size_t size) noexcept {
  return runtime::enough(__libc_calloc(count, size), count && size);
}

void *realloc(void *block, size_t size) noexcept {
  return runtime::enough(__libc_realloc(block, size), size);
}
#endif
}
