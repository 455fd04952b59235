// Wrong: it forgets that the stone which blocks a four may make two threats of its own.
#include <stdio.h>
#include <string.h>

const int SIDE = 15, EMPTY = -1;
const int DX[4] = {1, 0, 1, 1}, DY[4] = {0, 1, 1, -1};
int board[SIDE][SIDE];

int run(int x, int y, int dx, int dy, int colour) {
  x += dx, y += dy;
  if (x < 0 || x >= SIDE || y < 0 || y >= SIDE || board[x][y] != colour) return 0;
  return 1 + run(x, y, dx, dy, colour);
}

// How many cells make five, and the first of them.
int fives(int colour, int &first) {
  int count = 0;
  for (int cell = SIDE * SIDE - 1; cell >= 0; cell--) {
    int x = cell / SIDE, y = cell % SIDE;
    for (int d = 0; d < 4 && board[x][y] == EMPTY; d++)
      if (run(x, y, DX[d], DY[d], colour) + run(x, y, -DX[d], -DY[d], colour) >= 4) {
        first = cell, count++;
        break;
      }
  }
  return count;
}

void place(int colour, int cell, const char *when) {
  printf("Place %s at (%d,%d) to win in %s.\n", colour ? "black" : "white", cell / SIDE,
         cell % SIDE, when);
}

void solve(int colour) {
  int first, forced;
  if (fives(colour, first)) {
    place(colour, first, "1 move");
    return;
  }
  int threats = fives(!colour, forced);
  for (int cell = 0; cell < SIDE * SIDE && !threats; cell++) {
    int &stone = board[cell / SIDE][cell % SIDE];
    if (stone != EMPTY) continue;
    stone = colour;
    int wins = fives(colour, first) > 1;
    stone = EMPTY;
    if (wins) {
      place(colour, cell, "3 moves");
      return;
    }
  }
  puts(threats > 1 ? "Lose in 2 moves." : "Cannot win in 3 moves.");
}

int main() {
  freopen("input.txt", "rt", stdin);
  freopen("output.txt", "wt", stdout);
  int n, x, y, colour;
  while (scanf("%d", &n) == 1 && n) {
    int lead = 0;
    memset(board, EMPTY, sizeof board);
    while (n--) {
      scanf("%d%d%d", &x, &y, &colour);
      board[x][y] = colour;
      lead += colour ? 1 : -1;
    }
    if (lead == 0 || lead == 1)
      solve(!lead);
    else
      puts("Invalid.");
  }
  return 0;
}
