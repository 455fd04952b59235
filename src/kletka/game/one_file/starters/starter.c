// A first bot. It plays any legal move; make `makemove` choose better.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// `view` is all that you may know of the game, line by line. Return one of `moves`.
// What you print to standard error is kept with the game.
const char *makemove(char **view, int view_count, char **moves, int move_count) {
  return moves[rand() % move_count];
}

// The rest talks to the referee. You need not change it.

char *read_line(void) {
  char *line = NULL;
  size_t size = 0;
  if (getline(&line, &size, stdin) < 0) exit(0);
  line[strcspn(line, "\n")] = 0;
  return line;
}

int main(void) {
  for (;;) {
    char *request = read_line();
    unsigned long long seed;
    int view_count, move_count;
    if (sscanf(request, "init %llu", &seed) == 1) {  // then come your side and the game's settings
      srand(seed);
    } else if (sscanf(request, "%*s %d %d", &view_count, &move_count) == 2) {
      int count = view_count + move_count;
      char **lines = malloc(count * sizeof *lines);
      for (int i = 0; i < count; i++) lines[i] = read_line();
      puts(makemove(lines, view_count, lines + view_count, move_count));
      fflush(stdout);
      for (int i = 0; i < count; i++) free(lines[i]);
      free(lines);
    }
    free(request);
  }
}
