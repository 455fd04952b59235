// A first Gomoku engine. It plays next to a stone, at random; make it choose better.
#include <cstdio>
#include <cstdlib>
#include <cstring>

int side = 15;
int board[22][22];  // by x and y: 0 is empty, 1 your stone, 2 your opponent's

int neighbours(int x, int y) {
  int count = 0;
  for (int i = x - 1; i <= x + 1; i++)
    for (int j = y - 1; j <= y + 1; j++)
      count += i >= 0 && i < side && j >= 0 && j < side && board[i][j];
  return count;
}

// What you print to stderr is kept with the game.
void makemove(int &best_x, int &best_y) {
  int best = -1;
  for (int x = 0; x < side; x++)
    for (int y = 0; y < side; y++) {
      int worth = 100 * neighbours(x, y) + (x == side / 2 && y == side / 2 ? 99 : rand() % 99);
      if (!board[x][y] && worth > best) best = worth, best_x = x, best_y = y;
    }
}

void play() {
  int x = 0, y = 0;
  makemove(x, y);
  board[x][y] = 1;
  printf("%d,%d\n", x, y);
}

int main() {
  char line[256];
  int x, y, owner;
  while (fgets(line, sizeof line, stdin) && strncmp(line, "END", 3)) {
    if (sscanf(line, "START %d", &side) == 1 || !strncmp(line, "RESTART", 7)) {
      memset(board, 0, sizeof board);
      puts("OK");
    } else if (!strncmp(line, "BOARD", 5)) {
      memset(board, 0, sizeof board);
    } else if (sscanf(line, "%d,%d,%d", &x, &y, &owner) == 3) {
      board[x][y] = owner;
    } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
      board[x][y] = 2;
      play();
    } else if (!strncmp(line, "BEGIN", 5) || !strncmp(line, "DONE", 4)) {
      play();
    } else if (!strncmp(line, "ABOUT", 5)) {
      puts("name=\"starter\", version=\"1\"");
    } else if (strncmp(line, "INFO", 4)) {
      puts("UNKNOWN");
    }
    fflush(stdout);
  }
}
