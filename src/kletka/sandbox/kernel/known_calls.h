// Answers the watched calls that have been decided before, without leaving C. A virtual machine
// makes hundreds as it starts, and the same ones in every run.
#include <linux/seccomp.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <map>
#include <string>
#include <unordered_map>

class KnownCalls {
 public:
  // A call that takes a path. `flags` is the place of an argument that matters too, or -1.
  void add_kind(int number, int path, int flags) { places[number] = {path, flags}; }

  // For the call that `receive` last returned, if this is still its path.
  void remember(const std::string &path, int error) {
    bool is_same = question.size() >= HEAD && !question.compare(HEAD, std::string::npos, path);
    if (is_same && answers.size() < LIMIT) answers[question] = error;
  }

  // True if `notice` holds a call that is to be decided. `memory` is the process's, or -1.
  bool receive(int listener, int memory, char *notice) {
    seccomp_notif call;
    pollfd more = {listener, POLLIN, 0};
    for (unsigned turn = 0; turn < TURNS; turn++) {
      if (turn && (poll(&more, 1, 1) < 1 || !(more.revents & POLLIN))) break;
      memset(&call, 0, sizeof call);
      if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) < 0) break;  // a signal cut it short
      auto known = read_question(call, memory) ? answers.find(question) : answers.end();
      if (known == answers.end()) return memcpy(notice, &call, sizeof call);
      seccomp_notif_resp answer = {call.id, 0, -known->second, !known->second * CONTINUE};
      ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    return false;
  }

 private:
  // The turns are few, so that the limits are checked meanwhile.
  enum : unsigned { TURNS = 20, LIMIT = 5000, HEAD = 2 * sizeof(int), CONTINUE = 1 };
  std::map<int, std::pair<int, int>> places;
  std::unordered_map<std::string, int> answers;
  std::string question;  // the call's number, its flags and its path

  bool read_question(const seccomp_notif &call, int memory) {
    question.clear();
    auto kind = places.find(call.data.nr);
    if (kind == places.end()) return false;
    char path[256];
    ssize_t size = pread(memory, path, sizeof path, call.data.args[kind->second.first]);
    if (size < 1 || !memchr(path, 0, size)) return false;
    int flags = kind->second.second < 0 ? 0 : call.data.args[kind->second.second];
    int head[] = {call.data.nr, flags};
    question.assign((char *)head, HEAD).append(path);
    return true;
  }
};
