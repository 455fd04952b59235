// Hosts C++ modules on Linux: each confined child loads one, and plays a game.
#include <dlfcn.h>

#include "runtime.h"

using forkserver::REPLIES;
using forkserver::REQUESTS;

#include "protocol.h"

int main() {
  runtime::prepare();
  const char *path = forkserver::serve();
  read_seed();
  void *module = dlopen(path, RTLD_NOW);
  if (!module) {
    const char *cause = dlerror();
    if (strstr(cause, "map") || strstr(cause, "allocate"))
      runtime::fail("memory large-globals");
    runtime::fail("compile not-loaded", cause);
  }
  play((Init *)dlsym(module, "kletka_init"), (MakeMove *)dlsym(module, "kletka_makemove"));
}
