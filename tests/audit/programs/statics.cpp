// Three statics with destructors and one without, in a pool of CAPACITY if that is defined.

#include "tenure/atexit.hpp"

#ifdef CAPACITY
TENURE_ATEXIT_POOL(CAPACITY);
#endif

volatile int port;

struct Uart {
  Uart() { port = 1; }
  ~Uart() { port = 0; }
  int baud = port;
};

namespace drivers {
Uart console;
Uart modem;
}  // namespace drivers

int Baud() {
  static const Uart probe;
  static const int divisor = port;
  return probe.baud / divisor;
}

int main() { return drivers::console.baud - Baud(); }
