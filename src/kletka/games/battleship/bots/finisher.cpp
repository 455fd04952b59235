// Rung 2: shoots at random until it wounds a ship, then finishes it. Ships never touch, so it
// crosses out the corners of every hit and the water round every wreck.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

static bool crossed[10][10];
static int hitRow[4], hitColumn[4], hits;  // the decks hit so far of the wounded ship
static int shotRow, shotColumn;

static int below(int limit) { return (int)(rand() / (RAND_MAX + 1.0) * limit); }

static void clearChart() {
  memset(crossed, 0, sizeof crossed);
  hits = 0;
}

void init(tfield &field) {
  static const int FLEET[10] = {4, 3, 3, 2, 2, 2, 1, 1, 1, 1};
  int owner[12][12];  // with a margin; the number of the ship that lies on or beside a cell
  for (int ship = 0; ship < 10; ship++) {
    if (ship == 0) memset(field, '.', sizeof(tfield)), memset(owner, 0, sizeof owner);
    int down = below(2), length = FLEET[ship];
    int row = below(down ? 11 - length : 10), column = below(down ? 10 : 11 - length);
    for (int deck = 0; deck < length; deck++, row += down, column += !down) {
      if (owner[row + 1][column + 1] && owner[row + 1][column + 1] != ship + 1) {
        ship = -1;  // it touches an earlier ship: start over
        break;
      }
      field[row][column] = '#';
      for (int near = 0; near < 9; near++) {
        int &mark = owner[row + near / 3][column + near % 3];
        if (!mark) mark = ship + 1;
      }
    }
  }
  clearChart();
}

// How many decks of the wounded ship lie `rows` and `columns` away from a cell.
static int hitsAt(int r, int c, int rows, int columns) {
  int count = 0;
  for (int i = 0; i < hits; i++)
    count += abs(hitRow[i] - r) == rows && abs(hitColumn[i] - c) == columns;
  return count;
}

static int hitsBeside(int r, int c) { return hitsAt(r, c, 0, 1) + hitsAt(r, c, 1, 0); }

void makemove(char result, int, tmove[], int &r, int &c) {
  int row, column;
  if (result == 'w' || result == 'k') hitRow[hits] = shotRow, hitColumn[hits++] = shotColumn;
  for (row = 0; row < 10; row++)
    for (column = 0; column < 10; column++)
      if (hitsAt(row, column, 1, 1) || (result == 'k' && hitsBeside(row, column)))
        crossed[row][column] = true;
  if (result == 'k') hits = 0;

  int choices[100], count = 0;
  for (row = 0; row < 10; row++)
    for (column = 0; column < 10; column++)
      if (!crossed[row][column] && (hits == 0 || hitsBeside(row, column)))
        choices[count++] = 10 * row + column;
  int cell = choices[below(count)];
  r = shotRow = cell / 10;
  c = shotColumn = cell % 10;
  crossed[r][c] = true;
}
