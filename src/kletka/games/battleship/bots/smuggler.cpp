// Rung 4: packs its long ships, which leaves a wide sea to search for its one-deckers, and expects
// the enemy to do the same: a place along the border counts four times.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

// A sea has a margin all round, so that every cell has eight neighbours: '.' is free or unknown,
// 'o' has no ship afloat, 'x' is a deck.
enum { WIDTH = 12, AREA = WIDTH * WIDTH };
static const int AROUND[8] = {-1, 1, -WIDTH, WIDTH, -WIDTH - 1, -WIDTH + 1, WIDTH - 1, WIDTH + 1};

static char enemy[AREA];
static int afloat[5] = {0, 4, 3, 2, 1}, wounds, lastShot;

static bool inside(int cell, int margin) {
  int row = cell / WIDTH, column = cell % WIDTH;
  return row >= margin && row < WIDTH - margin && column >= margin && column < WIDTH - margin;
}

static void flood(char sea[]) {
  for (int cell = 0; cell < AREA; cell++) sea[cell] = inside(cell, 1) ? '.' : 'o';
}

// How many 'x' a ship would cover here, or -1 if it doesn't fit.
static int fit(const char sea[], int cell, int step, int decks) {
  int covered = 0;
  for (; decks > 0; decks--, cell += step) {
    if (sea[cell] == 'o') return -1;
    covered += sea[cell] == 'x';
  }
  return covered;
}

static void surround(char sea[], int cell) {
  for (int i = 0; i < 8; i++)
    if (sea[cell + AROUND[i]] == '.') sea[cell + AROUND[i]] = 'o';
}

static bool alongBorder(int cell, int step) { return !inside(cell, 2) && !inside(cell + step, 2); }

// Tries random places until the ship fits; a long ship holds out for the border while it can.
static void moor(char sea[], int decks) {
  int cell, step, tries = 0, i;
  do {
    cell = rand() % AREA;
    step = rand() > RAND_MAX / 2 ? 1 : WIDTH;
  } while (fit(sea, cell, step, decks) || (decks > 1 && ++tries < 99 && !alongBorder(cell, step)));
  for (i = 0; i < decks; i++) sea[cell + i * step] = 'x';
  for (i = 0; i < decks; i++) surround(sea, cell + i * step);
}

void init(tfield &field) {
  char sea[AREA];
  int open = 0, cell;
  while (open < 55) {
    flood(sea);
    for (const char *decks = "433222"; *decks; decks++) moor(sea, *decks - '0');
    for (open = cell = 0; cell < AREA; cell++) open += sea[cell] == '.';
  }
  for (int single = 0; single < 4; single++) moor(sea, 1);
  for (cell = 0; cell < AREA; cell++)
    if (inside(cell, 1)) field[cell / WIDTH - 1][cell % WIDTH - 1] = sea[cell] == 'x' ? '#' : '.';
  flood(enemy);
}

static double promise(int cell) {
  double sum = rand() / (RAND_MAX + 1.0);  // breaks ties
  for (int side = 0; side < 4; side++) {
    int step = abs(AROUND[side]);
    if (enemy[cell + AROUND[side]] == 'x') sum += 1000;
    for (int decks = wounds ? wounds + 1 : 2; side % 2 && decks <= 4; decks++)
      for (int bow = cell; bow > cell - decks * step && enemy[bow] != 'o'; bow -= step)
        if (fit(enemy, bow, step, decks) == wounds)
          sum += afloat[decks] * (alongBorder(bow, step) ? 4 : 1);
  }
  return sum;
}

void makemove(char result, int, tmove[], int &r, int &c) {
  int cell;
  if (result != ' ') enemy[lastShot] = result == 'p' ? 'o' : 'x';
  if (result == 'w') wounds++;
  if (result == 'k') {
    afloat[wounds + 1]--, wounds = 0;
    for (cell = 0; cell < AREA; cell++)
      if (enemy[cell] == 'x') surround(enemy, cell), enemy[cell] = 'o';
  }
  double best = -1;
  for (cell = 0; cell < AREA; cell++) {
    double value = enemy[cell] == '.' ? promise(cell) : -1;
    if (value > best) best = value, lastShot = cell;
  }
  r = lastShot / WIDTH - 1;
  c = lastShot % WIDTH - 1;
}
