// Turns the referee's lines into calls of a C++ module. It follows `runtime.h` or its portable twin.
#pragma once
#include <errno.h>
#include <limits.h>

struct Move {
  int r, c;
  char result;
};

// Modules write a little past these arrays, the contest's own sample among them.
static struct {
  char before[64], field[100], after[1024];
  Move moves[200];
} lent;

static char line[1024];

static char *read_request() {
  int size = (int)read(REQUESTS, line, sizeof line - 1);
  if (size <= 0) _exit(0);
  line[size] = 0;
  return line + strlen("init ");
}

static void reply(int size) {
  fflush(stdout);
  if (write(REPLIES, line, size) != size) _exit(1);
}

static void reply_field() {
  char *end = line;
  for (unsigned char cell : lent.field)
    if (cell == '.' || cell == '#') *end++ = cell;
    else end += sprintf(end, "%%%02X", cell);
  *end++ = '\n';
  reply(int(end - line));
}

static void reply_shot(int r, int c) {
  if (r == INT_MIN || c == INT_MIN) runtime::fail("move shot-not-set");
  if (unsigned(r) > 9 || unsigned(c) > 9) return reply(sprintf(line, "%d %d\n", r, c));
  const char shot[] = {char('0' + r), ' ', char('0' + c), '\n'};
  memcpy(line, shot, sizeof shot);
  reply(sizeof shot);
}

static void read_seed() { runtime::seed(atoi(read_request())); }

typedef void Init(char *field);
typedef void MakeMove(char result, int m, Move *moves, int *r, int *c);

static void play(Init *init, MakeMove *makemove) {
  errno = 0;  // the runtime reads it to explain a crash
  init(lent.field);
  reply_field();
  for (;;) {
    const char *next = read_request();
    char result = *next == '-' ? ' ' : *next;
    int m = 0, r = INT_MIN, c = INT_MIN;
    for (next++; *next == ' '; next += strlen(" r c a"))
      lent.moves[m++] = {next[1] - '0', next[3] - '0', next[5]};
    errno = 0;
    makemove(result, m, lent.moves, &r, &c);
    reply_shot(r, c);
  }
}
