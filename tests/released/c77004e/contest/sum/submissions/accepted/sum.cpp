// the author's own
#include <stdio.h>
void main() {
  long a, b;
  fscanf(fopen("input.txt", "rt"), "%ld %ld", &a, &b);
  fprintf(fopen("output.txt", "wt"), "%ld\n", a + b);
}
