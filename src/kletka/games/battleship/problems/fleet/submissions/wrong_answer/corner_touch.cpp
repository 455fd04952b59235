// Wrong: it follows ships from side to side, and never sees two that touch at a corner.
#include <fstream.h>

char sea[12][13];
int top, bottom, left_end, right_end;

int sink(int r, int c) {
  if (sea[r][c] != '#') return 0;
  sea[r][c] = '.';
  if (r > bottom) bottom = r;
  if (c < left_end) left_end = c;
  if (c > right_end) right_end = c;
  return 1 + sink(r + 1, c) + sink(r - 1, c) + sink(r, c + 1) + sink(r, c - 1);
}

void main() {
  ifstream in("input.txt");
  ofstream out("output.txt");
  int n;
  for (in >> n; n > 0; n--) {
    int found[101] = {0}, ships = 0, bent = 0;
    for (int r = 1; r <= 10; r++) in >> sea[r] + 1;
    for (r = 1; r <= 10; r++)
      for (int c = 1; c <= 10; c++)
        if (sea[r][c] == '#') {
          top = bottom = r, left_end = right_end = c;
          found[sink(r, c)]++, ships++;
          bent |= top != bottom && left_end != right_end;
        }
    int right = found[1] == 4 && found[2] == 3 && found[3] == 2 && found[4] == 1;
    out << (right && ships == 10 && !bent ? "YES" : "NO") << endl;
  }
}
