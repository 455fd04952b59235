// Hosts programs: each confined child becomes the command in its payload, which is a working
// folder and the arguments, each ending in a zero. Requests and replies become its console.
#include "forkserver.h"

static void become(char *folder) {
  using namespace forkserver;
  char *arguments[256];
  int count = 0;
  for (char *word = folder; *(word += strlen(word) + 1) && count < 255;)
    arguments[count++] = word + 1;  // a leading mark lets an argument be empty
  arguments[count] = nullptr;
  dup2(REQUESTS, 0);
  dup2(REPLIES, 1);
  close(REQUESTS);
  close(REPLIES);
  if (chdir(folder) == 0) execv(arguments[0], arguments);
  dprintf(1, "!crash not-started\ttext=%s\n", strerror(errno));
  _exit(1);
}

int main() { forkserver::serve(become); }
