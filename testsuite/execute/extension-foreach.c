// options: --extend=ForEach.g4
#include <assert.h>
#include <string.h>

typedef struct { int x, y; } point;
typedef long all; /* The rewrite has variables of this name and of the name index. */

int main(int count, char **words) {
  point points[] = {{1, 2}, {3, 4}, {5, 6}};
  int index = 100, sum = 0, rows = 0;
  foreach (const point p : points) { all wide = p.x * p.y; sum += wide + index; }
  assert(sum == 344);

  int grid[2][count + 2];
  memset(grid, 0, sizeof grid);
  foreach (int cell : grid[rows++])
    foreach (char c : "ab-c") {
      if (c == 'a') continue;
      if (c == '-') break;
      sum += cell + 1;
    }
  assert(rows == 1 && sum == 347);
}
