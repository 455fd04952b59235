// The built-in bots, compiled with the package, so that Windows and macOS need no compiler for them.
#include <math.h>

#define KLETKA_RENAMES_CALLS
#include "../../languages/cpp/portable_runtime.h"
#include "protocol.h"

// The sample copies a byte past each row, which a hardened strcpy doesn't allow.
static char *(*volatile unchecked_strcpy)(char *, const char *) = strcpy;
#undef strcpy
#define strcpy unchecked_strcpy

namespace sample_bot {
#include "bots/sample.cpp"
}
namespace random_bot {
#include "bots/random.cpp"
}
namespace finisher_bot {
#include "bots/finisher.cpp"
}
namespace surveyor_bot {
#include "bots/surveyor.cpp"
}
namespace smuggler_bot {
#include "bots/smuggler.cpp"
}
namespace champion_bot {
#include "bots/champion.cpp"
}

#define PLAY_IF_NAMED(bot)                                                   \
  if (!strcmp(name, #bot))                                                   \
    play([](char *field) { bot##_bot::init(*(bot##_bot::tfield *)field); },  \
         [](char result, int m, Move *moves, int *r, int *c) {               \
           bot##_bot::makemove(result, m, (bot##_bot::tmove *)moves, *r, *c); \
         })

static void play_builtin(const char *name) {
  runtime::prepare();
  read_seed();
  PLAY_IF_NAMED(sample);
  PLAY_IF_NAMED(random);
  PLAY_IF_NAMED(finisher);
  PLAY_IF_NAMED(surveyor);
  PLAY_IF_NAMED(smuggler);
  PLAY_IF_NAMED(champion);
}

#undef rand
#undef srand
#undef time
#undef strcpy
