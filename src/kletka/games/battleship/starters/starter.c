// A first Battleship bot: one fixed fleet, and shots at random. Make `makemove` choose better.
#include <stdio.h>
#include <stdlib.h>

const char *FLEET[10] = {
  "####.###..",
  "..........",
  "###.##.##.",
  "..........",
  "##........",
  "......#...",
  "..#.......",
  "........#.",
  "....#.....",
  "..........",
};

typedef struct { int r, c; char result; } Move;

int fired[10][10];

// Called for each shot. `result` answers your previous shot: 'p' miss, 'w' wounded, 'k' killed,
// or '-' at first. `moves` holds the opponent's shots since then.
// What you print to standard error is kept with the game.
void makemove(char result, int count, Move moves[], int *r, int *c) {
  do {
    *r = rand() % 10;
    *c = rand() % 10;
  } while (fired[*r][*c]);
  fired[*r][*c] = 1;
}

// Talks to the referee. You need not change it.
int main(void) {
  char line[1024], result;
  unsigned long long seed;
  int used;
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "init %llu", &seed) == 1) {
      srand(seed);
      for (int r = 0; r < 10; r++) printf("%s", FLEET[r]);
      printf("\n");
    } else if (sscanf(line, "move %c%n", &result, &used) == 1) {
      Move moves[100], move;
      int count = 0, r, c;
      char *rest = line;
      while (sscanf(rest += used, "%d %d %c%n", &move.r, &move.c, &move.result, &used) == 3)
        moves[count++] = move;
      makemove(result, count, moves, &r, &c);
      printf("%d %d\n", r, c);
    }
    fflush(stdout);
  }
  return 0;
}
