// Hosts programs that run once, from their input to their end; batch.py is at the other end.
// REQUESTS is a child's standard input. REPLIES is a socket, which brings it its standard output
// and takes back the descriptor on which the judge hears of its watched calls.
#include <vector>

#include "forkserver.h"

using namespace forkserver;

// A message of one byte and one descriptor.
struct Parcel {
  char byte = '+';
  iovec part = {&byte, 1};
  alignas(cmsghdr) char rights[CMSG_SPACE(sizeof(int))] = {};
  msghdr message = {nullptr, 0, &part, 1, rights, sizeof rights, 0};

  explicit Parcel(int sent = -1) {
    *(cmsghdr *)rights = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    descriptor() = sent;
  }
  int &descriptor() { return *(int *)CMSG_DATA((cmsghdr *)rights); }
};

struct Payload {
  uint32_t filter_size, trusted, argument_count, variable_count, unused[2];
  // Then the filter, and the folder, arguments and variables, each ending in a zero.
};

static void watch(Payload &payload) {
  sock_fprog filter = {uint16_t(payload.filter_size / sizeof(sock_filter)),
                       (sock_filter *)(&payload + 1)};
  if (payload.trusted) prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  int listener =
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
  if (listener < 0 && payload.trusted) return;
  must(listener, "seccomp's notifications");
  Parcel parcel(listener);
  must(sendmsg(REPLIES, &parcel.message, 0), "sendmsg");
  close(listener);
}

static std::vector<char *> take(char *&next, uint32_t count) {
  std::vector<char *> words;
  for (; count--; next += strlen(next) + 1) words.push_back(next);
  words.push_back(nullptr);
  return words;
}

int main() {
  Payload &payload = *(Payload *)serve();
  char *next = (char *)(&payload + 1) + payload.filter_size, *folder = take(next, 1)[0];
  auto arguments = take(next, payload.argument_count);
  auto variables = take(next, payload.variable_count);
  Parcel output;
  must(recvmsg(REPLIES, &output.message, 0), "recvmsg");
  must(dup2(REQUESTS, 0), "dup2");
  must(dup2(output.descriptor(), 1), "dup2");
  close(REQUESTS);
  close(output.descriptor());
  must(fcntl(REPLIES, F_SETFD, FD_CLOEXEC), "fcntl");
  must(setpgid(0, 0), "setpgid");
  if (payload.filter_size) watch(payload);
  must(chdir(folder), folder);
  must(execve(arguments[0], arguments.data(), variables.data()), arguments[0]);
}
