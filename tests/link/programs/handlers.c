/* C firmware with more handlers than any stock library holds. */

#include <stdlib.h>

static int runs;

static void Count(void) { ++runs; }
static void Report(void) { _Exit(runs); }

int main(void) {
  atexit(Report);
  for (int i = 0; i < 40; ++i) atexit(Count);
  exit(1);
}
