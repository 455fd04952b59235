// The inside of a warm host, which forks one confined child for each game. Its socket is standard
// input, and host.py is at the other end:
//
//     S confinement payload, with descriptors  ->  the child's number
//     R number                                 ->  kills the child; its status, CPU time, peak memory
//
// The descriptors arrive as 3 (requests), 4 (replies), 5 (output) and, unless the code is trusted,
// 6 (Landlock rules). Once confined, and before it runs any untrusted code, the child replies `+`.
// confinement.py describes the bytes that say how to confine it.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace forkserver {

enum { CONTROL = 0, REQUESTS = 3, REPLIES = 4, OUTPUT = 5, RULES = 6 };
const uint32_t OWN_PID = 0x7ACE7ACE;
const long LANDLOCK_RESTRICT_SELF = 446;

static char *payload_end;
static uint64_t stack_limit;  // a confined module can't ask the kernel

inline void must(long result, const char *step) {
  if (result >= 0) return;
  dprintf(REPLIES, "%s: %s\n", step, strerror(errno));
  _exit(1);
}

inline void drop_capabilities() {
  __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct held[2], kept[2] = {};
  must(syscall(SYS_capget, &header, held), "capget");
  kept[0].effective = kept[0].permitted = held[0].permitted & 1 << CAP_DAC_READ_SEARCH;
  must(syscall(SYS_capset, &header, kept), "capset");
}

// Returns what follows the confinement in the message.
inline char *confine(char *message) {
  uint32_t *sizes = (uint32_t *)message;
  uint64_t *limits = (uint64_t *)(sizes + 2);
  sock_fprog filter = {uint16_t(sizes[1] / sizeof(sock_filter)),
                       (sock_filter *)((char *)limits + sizes[0])};
  for (; limits < (uint64_t *)filter.filter; limits += 2) {
    bool grace = limits[0] == RLIMIT_CPU && limits[1] != RLIM_INFINITY;
    rlimit limit = {limits[1], limits[1] + grace};
    must(setrlimit(limits[0], &limit), "setrlimit");
    if (limits[0] == RLIMIT_STACK) stack_limit = limits[1];
  }
  if (filter.len) {
    for (int i = 0; i < filter.len; i++)
      if (filter.filter[i].k == OWN_PID) filter.filter[i].k = getpid();
    must(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), "no_new_privs");
    drop_capabilities();
    must(syscall(LANDLOCK_RESTRICT_SELF, RULES, 0), "Landlock");
    must(close(RULES), "close");
    must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
  }
  return (char *)(filter.filter + filter.len);
}

inline char *settle(char *message, pid_t host) {
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  if (getppid() != host) _exit(1);
  must(close(CONTROL), "close");
  must(open("/dev/null", O_RDONLY), "/dev/null");
  must(dup2(OUTPUT, 1), "dup2");
  must(dup2(OUTPUT, 2), "dup2");
  must(close(OUTPUT), "close");
  char *payload = confine(message);
  must(write(REPLIES, "+\n", 2), "write");
  return payload;
}

template <int size> void replace(pid_t (&children)[size], pid_t old, pid_t with) {
  for (pid_t &child : children)
    if (child == old) return void(child = with);
}

// Returns only in a confined child, with the payload that it was sent. Or else the child calls
// `become`, which must exec or exit; until then it borrows the host's memory, which saves a copy.
inline char *serve(void (*become)(char *payload) = nullptr) {
  alignas(8) static char message[1 << 16];
  char verb, descriptors[CMSG_SPACE(4 * sizeof(int))];
  pid_t children[16] = {};
  for (pid_t host = getpid();;) {
    iovec parts[] = {{&verb, 1}, {message, sizeof message - 1}};
    msghdr received = {nullptr, 0, parts, 2, descriptors, sizeof descriptors, 0};
    ssize_t size = recvmsg(CONTROL, &received, 0);
    if (size <= 0) {
      // A program's threads don't inherit the signal that tells of our death.
      for (pid_t child : children)
        if (child) kill(child, SIGKILL);
      _exit(0);
    }
    int64_t answer[3] = {};
    if (verb == 'R') {
      int status;
      rusage used;
      pid_t child = atoi(message);
      kill(child, SIGKILL);
      if (wait4(child, &status, 0, &used) < 0) _exit(1);
      replace(children, child, 0);
      answer[0] = status;
      answer[1] = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 +
                  used.ru_utime.tv_usec + used.ru_stime.tv_usec;
      answer[2] = used.ru_maxrss;
    } else {
      payload_end = message + size - 1;
      pid_t child = become ? vfork() : fork();
      if (child == 0 && become) become(settle(message, host));
      if (child == 0) return settle(message, host);
      if ((answer[0] = child) < 0) _exit(1);
      replace(children, 0, child);
      for (int descriptor = REQUESTS; descriptor <= RULES; descriptor++) close(descriptor);
    }
    memset(message, 0, size);  // the next child inherits this memory
    send(CONTROL, answer, sizeof answer, MSG_NOSIGNAL);
  }
}

}  // namespace forkserver
