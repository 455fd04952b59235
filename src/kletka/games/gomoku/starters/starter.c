// A first Gomoku engine. It plays next to a stone, at random; make `makemove` choose better.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int size = 15;
int board[32][32];  // by x and y: 0 is empty, 1 your stone, 2 your opponent's

// Called for each move. What you print to standard error is kept with the game.
void makemove(int *best_x, int *best_y) {
  int best_worth = -1;
  for (int x = 0; x < size; x++) {
    for (int y = 0; y < size; y++) {
      int worth = x == size / 2 && y == size / 2 ? 99 : rand() % 99;
      for (int i = x - 1; i <= x + 1; i++)
        for (int j = y - 1; j <= y + 1; j++)
          if (i >= 0 && j >= 0 && i < size && j < size && board[i][j]) worth += 100;
      if (!board[x][y] && worth > best_worth) best_worth = worth, *best_x = x, *best_y = y;
    }
  }
}

// The rest speaks the Gomocup protocol. You need not change it.

void play(void) {
  int x = 0, y = 0;
  makemove(&x, &y);
  board[x][y] = 1;
  printf("%d,%d\n", x, y);
}

int main(void) {
  char line[1024], word[16];
  int x, y, stone;
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "%15s", word) < 1 || !strcmp(word, "INFO")) continue;
    if (sscanf(line, "START %d", &size) == 1 || !strcmp(word, "RESTART")) {
      memset(board, 0, sizeof board);
      puts("OK");
    } else if (!strcmp(word, "BOARD")) {  // its stones follow, and then DONE
      memset(board, 0, sizeof board);
    } else if (sscanf(line, "%d,%d,%d", &x, &y, &stone) == 3) {
      board[x][y] = stone;
    } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
      board[x][y] = 2;
      play();
    } else if (!strcmp(word, "BEGIN") || !strcmp(word, "DONE")) {
      play();
    } else if (!strcmp(word, "END")) {
      break;
    } else {
      puts(strcmp(word, "ABOUT") ? "UNKNOWN" : "name=\"starter\", version=\"1\"");
    }
    fflush(stdout);
  }
  return 0;
}
