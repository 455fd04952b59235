// Rung 1: a random fleet, and shots in a random order. It never looks at an answer.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

static int untried[100], untriedCount;

static int below(int limit) { return (int)(rand() / (RAND_MAX + 1.0) * limit); }

// Drops a ship anywhere on the field; false if it touches another.
static bool drop(tfield &field, int decks) {
  int height = below(2) ? decks : 1, width = decks + 1 - height;
  int top = below(11 - height), left = below(11 - width), r, c;
  for (r = top - 1; r <= top + height; r++)
    for (c = left - 1; c <= left + width; c++)
      if (r >= 0 && r < 10 && c >= 0 && c < 10 && field[r][c] == '#') return false;
  for (r = top; r < top + height; r++) memset(&field[r][left], '#', width);
  return true;
}

void init(tfield &field) {
  static const int FLEET[10] = {4, 3, 3, 2, 2, 2, 1, 1, 1, 1};
  // Starting over after a clash gives every legal fleet the same chance.
  for (int placed = 0; placed < 10;) {
    if (placed == 0) memset(field, '.', sizeof(tfield));
    placed = drop(field, FLEET[placed]) ? placed + 1 : 0;
  }
  for (untriedCount = 0; untriedCount < 100; untriedCount++) untried[untriedCount] = untriedCount;
}

void makemove(char, int, tmove[], int &r, int &c) {
  int pick = below(untriedCount);
  r = untried[pick] / 10;
  c = untried[pick] % 10;
  untried[pick] = untried[--untriedCount];
}
