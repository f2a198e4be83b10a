#include <tenure/atexit.hpp>

TENURE_ATEXIT_POOL(51);  // The drivers and the Heap.
