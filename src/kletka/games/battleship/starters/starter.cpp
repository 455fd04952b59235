// A first Battleship module: one fixed fleet, and shots at random.
// Try it with `kletka check starter.cpp`.
#include <stdlib.h>
#include <string.h>

typedef char tfield[10][10];
typedef struct tmove { int r, c; char result; } tmove;

static bool fired[10][10];

// Called once: set out your fleet.
void init(tfield &field) {
  const char *rows[] = {"####.###..", "..........", "###.##.##.", "..........", "##........",
                        "......#...", "..#.......", "........#.", "....#.....", ".........."};
  for (int r = 0; r < 10; r++) memcpy(field[r], rows[r], 10);
}

// Called for each shot. `result` answers your previous one: 'p' miss, 'w' wounded, 'k' killed,
// or ' ' at first. `moves` holds the `m` shots that the opponent has made since.
void makemove(char result, int m, tmove moves[], int &r, int &c) {
  do {
    r = rand() % 10;
    c = rand() % 10;
  } while (fired[r][c]);
  fired[r][c] = true;
}
