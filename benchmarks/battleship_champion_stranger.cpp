// Plain players, with fleets and shots unlike those of the built-ins.
// The benchmark puts `#define PLACE ...` and `#define AIM ...` above this text.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

// ---- Placers: each says whether a deck of a ship of `decks` may lie on a cell.

bool anywhere(int, int, int) { return true; }
bool centre(int, int r, int c) { return r > 0 && r < 9 && c > 0 && c < 9; }
bool corners(int, int r, int c) { return abs(2 * r - 9) > 2 && abs(2 * c - 9) > 2; }
bool halfBoard(int decks, int, int c) { return decks == 1 ? c > 4 : c < 5; }
bool singlesAshore(int decks, int r, int c) { return decks > 1 || !centre(decks, r, c); }
bool allAshore(int decks, int r, int c) { return !centre(decks, r, c); }
bool twoColumns(int decks, int, int c) { return decks == 1 || c == 0 || c == 2; }
bool twoSides(int decks, int, int c) { return decks == 1 || c == 0 || c == 9; }
bool cornerBlock(int decks, int r, int c) { return decks == 1 || (r < 7 && c < 6); }
bool midstream(int decks, int r, int) { return decks == 1 || r == 4 || r == 6; }
bool elbow(int decks, int r, int c) { return decks == 1 ? r > 4 && c > 4 : r == 0 || c < 3; }
bool drawn(int, int, int) { return true; }

static const char *const DRAWN[] = {
    "####...###" ".........." "#.#....#.#" "#.#......#" "#........." "....#....." ".......##."
    ".#........" ".........." "....#.....",
    ".........." ".####..#.." ".......#.." ".#.....#.." ".#..#....." "........#." "..###....."
    "......##.." "#........." "...##....#",
    "#...##...#" ".........." "..#....#.." "..#....#.." "..#....#.." ".........." "##......##"
    "...####..." ".........." "#........#"};

static bool tryShip(tfield &field, int decks) {
  int down = rand() > RAND_MAX / 2, top = rand() % 10, left = rand() % 10, i;
  for (i = 0; i < decks; i++) {
    int r = top + i * down, c = left + i * !down;
    if (r > 9 || c > 9 || !PLACE(decks, r, c)) return false;
    for (int near = 0; near < 100; near++)
      if (field[near / 10][near % 10] == '#' && abs(near / 10 - r) < 2 && abs(near % 10 - c) < 2)
        return false;
  }
  for (i = 0; i < decks; i++) field[top + i * down][left + i * !down] = '#';
  return true;
}

void init(tfield &field) {
  if (&PLACE == &drawn) {
    memcpy(field, DRAWN[rand() % 3], sizeof(tfield));
    return;
  }
  for (int ship = 0, failures = 0; ship < 10;) {
    if (ship == 0) memset(field, '.', sizeof(tfield));
    if (tryShip(field, "4332221111"[ship] - '0')) ship++, failures = 0;
    else if (++failures > 500) ship = failures = 0;
  }
}

// ---- Shooters: each gives a cell's turn, the lowest first. All finish a wounded ship.

int scanLine(int r, int c) { return 10 * r + c; }
int chequered(int r, int c) { return (r + c) % 2 * 100 + rand() % 100; }
int diagonals(int r, int c) { return "0213"[(r + c) % 4] * 100 + rand() % 100; }
int borderFirst(int r, int c) { return centre(0, r, c) * 200 + chequered(r, c); }
int ring(int r, int c) { return abs(r - c) + abs(r + c - 9); }  // 1 in the middle, 9 ashore
int inwards(int r, int c) { return -100 * ring(r, c) + rand() % 100; }
int outwards(int r, int c) { return (r + c) % 2 * 1000 + 100 * ring(r, c) + rand() % 100; }
int cornersFirst(int r, int c) { return -50 * (abs(2 * r - 9) + abs(2 * c - 9)) + chequered(r, c); }
int careless(int, int) { return rand(); }  // and it doesn't skip the water round a wreck

static char sea[100];  // 0 unknown, or the answer
static int last;

static int woundsAt(int cell, int squaredDistance) {
  int count = 0;
  for (int other = cell < 11 ? 0 : cell - 11; other < 100 && other <= cell + 11; other++) {
    int rows = other / 10 - cell / 10, columns = other % 10 - cell % 10;
    count += sea[other] == 'w' && rows * rows + columns * columns == squaredDistance;
  }
  return count;
}

void makemove(char result, int, tmove[], int &r, int &c) {
  int cell, best = 1 << 30;
  if (result != ' ') sea[last] = result == 'p' ? 'p' : 'w';
  for (cell = 0; &AIM != &careless && result != 'p' && cell < 100; cell++)
    if (!sea[cell] && (woundsAt(cell, 2) || (result == 'k' && woundsAt(cell, 1)))) sea[cell] = 'p';
  for (cell = 0; result == 'k' && cell < 100; cell++)
    if (sea[cell] == 'w') sea[cell] = 'k';
  for (cell = 0; cell < 100; cell++) {
    if (sea[cell]) continue;
    bool finishing = woundsAt(cell, 1) && !woundsAt(cell, 2);
    int turn = AIM(cell / 10, cell % 10) - finishing * 100000;
    if (turn < best) best = turn, last = cell;
  }
  r = last / 10;
  c = last % 10;
}
