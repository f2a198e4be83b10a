/* The exit status is the number of handlers that ran. */

#include <stdlib.h>

static int runs;

static void Count(void) { ++runs; }
static void Report(void) { _Exit(runs); }

int main(void) {
#ifdef ALLOCATE
  if (malloc(1) == NULL) return 1;
#endif
  atexit(Report);
  for (int i = 0; i < 50; ++i) atexit(Count);
  return 0;
}
