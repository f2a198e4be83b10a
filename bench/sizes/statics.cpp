// Two static objects with destructors.

#ifdef POOL
#include "tenure/atexit.hpp"
TENURE_ATEXIT_POOL(POOL);
#endif

volatile int port;

struct Driver {
  ~Driver() { port = 0; }
} uart, timer;

int main() {}
