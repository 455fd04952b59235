// Two decks corner to corner mean that ships touch or that one is bent. Where there are none,
// every ship is a strip, and it is enough to measure each from its top left end.
#include <stdio.h>

char field[12][13];  // with a border of zeros

int deck(int r, int c) { return field[r][c] == '#'; }

int legal() {
  int ships[11] = {0}, r, c, length;
  for (r = 1; r <= 10; r++)
    for (c = 1; c <= 10; c++) {
      if (!deck(r, c)) continue;
      if (deck(r + 1, c - 1) || deck(r + 1, c + 1)) return 0;
      if (deck(r - 1, c) || deck(r, c - 1)) continue;
      int down = deck(r + 1, c);
      for (length = 1; down ? deck(r + length, c) : deck(r, c + length);) length++;
      ships[length]++;
    }
  for (length = 1; length <= 10; length++)
    if (ships[length] != (length <= 4 ? 5 - length : 0)) return 0;
  return 1;
}

int main() {
  FILE *in = fopen("input.txt", "rt"), *out = fopen("output.txt", "wt");
  int count;
  fscanf(in, "%d", &count);
  while (count--) {
    for (int r = 1; r <= 10; r++) fscanf(in, "%s", field[r] + 1);
    fprintf(out, legal() ? "YES\n" : "NO\n");
  }
  fclose(in);
  fclose(out);
  return 0;
}
