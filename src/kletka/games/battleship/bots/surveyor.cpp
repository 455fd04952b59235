// Rung 3: tries every ship afloat in every place where it still fits, and shoots at the cell that
// most of those places share. Its own fleet is random.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

struct Ship {
  int first, step, decks;  // a cell is 10 * row + column, so a step is 1 across or 10 down
  int deck(int i) const { return first + i * step; }
  bool inside() const { return (step == 1 ? first % 10 : first / 10) + decks <= 10; }
};

static bool water[100], wounded[100];  // a wreck counts as water
static int afloat[5], wounds, lastShot;

static int below(int limit) { return (int)(rand() / (RAND_MAX + 1.0) * limit); }

static void markAround(bool marks[], int cell) {
  for (int r = cell / 10 - 1; r <= cell / 10 + 1; r++)
    for (int c = cell % 10 - 1; c <= cell % 10 + 1; c++)
      if (r >= 0 && r < 10 && c >= 0 && c < 10) marks[10 * r + c] = true;
}

static int countOn(const bool marks[], const Ship &ship) {
  int count = 0;
  for (int i = 0; i < ship.decks; i++) count += marks[ship.deck(i)];
  return count;
}

static bool tryFleet(tfield &field) {
  bool taken[100] = {false};
  memset(field, '.', sizeof(tfield));
  for (int decks = 4; decks >= 1; decks--)
    for (int left = 5 - decks; left > 0; left--) {
      Ship ship = {below(100), below(2) ? 1 : 10, decks};
      if (!ship.inside() || countOn(taken, ship)) return false;
      for (int i = 0; i < decks; i++) {
        field[ship.deck(i) / 10][ship.deck(i) % 10] = '#';
        markAround(taken, ship.deck(i));
      }
    }
  return true;
}

static void clearChart() {
  for (int cell = 0; cell < 100; cell++) water[cell] = wounded[cell] = false;
  for (int decks = 1; decks <= 4; decks++) afloat[decks] = 5 - decks;
  wounds = 0;
}

void init(tfield &field) {
  while (!tryFleet(field)) continue;
  clearChart();
}

static void note(char result) {
  if (result == 'p') water[lastShot] = true;
  if (result == 'w' || result == 'k') wounded[lastShot] = true, wounds++;
  if (result != 'k') return;
  for (int cell = 0; cell < 100; cell++)
    if (wounded[cell]) markAround(water, cell), wounded[cell] = false;
  afloat[wounds]--;
  wounds = 0;
}

// A shot further along could wound a second ship.
static bool besideWound(int cell) {
  return (cell % 10 > 0 && wounded[cell - 1]) || (cell >= 10 && wounded[cell - 10]) ||
         (cell % 10 < 9 && wounded[cell + 1]) || (cell < 90 && wounded[cell + 10]);
}

void makemove(char result, int, tmove[], int &r, int &c) {
  note(result);
  int places[100] = {0};
  Ship ship;
  for (ship.decks = wounds + 1; ship.decks <= 4; ship.decks++)
    for (ship.step = 1; afloat[ship.decks] && ship.step <= 10; ship.step += 9)
      for (ship.first = 0; ship.first < 100; ship.first++) {
        if (!ship.inside() || countOn(water, ship) || countOn(wounded, ship) < wounds) continue;
        for (int i = 0; i < ship.decks; i++) places[ship.deck(i)] += afloat[ship.decks];
      }

  int best[100], count = 0;
  for (int cell = 0; cell < 100; cell++) {
    if (water[cell] || wounded[cell] || (wounds && !besideWound(cell))) continue;
    if (count && places[cell] > places[best[0]]) count = 0;
    if (!count || places[cell] == places[best[0]]) best[count++] = cell;
  }
  lastShot = best[below(count)];
  r = lastShot / 10;
  c = lastShot % 10;
}
