// Linked with a C++ module, makes it a whole program, which the portable back end starts.
#include "portable_runtime.h"
#include "protocol.h"

extern "C" Init kletka_init;
extern "C" MakeMove kletka_makemove;

// Ahead of the module's own initialisers, which may print or call rand().
__attribute__((constructor(101))) static void start() {
  runtime::prepare();
  read_seed();
}

int main() { play(kletka_init, kletka_makemove); }
