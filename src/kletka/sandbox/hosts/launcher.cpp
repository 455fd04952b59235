// Hosts programs: each confined child becomes the command in its payload. That is a working folder,
// then arguments marked ':' and variables marked '=', each ending in a zero. Requests and replies
// become its console.
#include "forkserver.h"

static void become(char *folder) {
  using namespace forkserver;
  char *arguments[256] = {}, *variables[256] = {};
  int count = 0, variable_count = 0;
  for (char **usual = environ; *usual; usual++) variables[variable_count++] = *usual;
  for (char *word = folder; *(word += strlen(word) + 1) && count + variable_count < 255;) {
    if (*word == ':') {
      arguments[count++] = word + 1;
      continue;
    }
    int place = 0, name_size = strcspn(word + 1, "=") + 1;
    while (variables[place] && strncmp(variables[place], word + 1, name_size)) place++;
    variable_count += !variables[place];
    variables[place] = word + 1;
  }
  dup2(REQUESTS, 0);
  dup2(REPLIES, 1);
  close(REQUESTS);
  close(REPLIES);
  if (chdir(folder) == 0) execve(arguments[0], arguments, variables);
  dprintf(1, "!crash not-started\ttext=%s\n", strerror(errno));
  _exit(1);
}

int main() { forkserver::serve(become); }
