#include "tenure/atexit.hpp"

TENURE_ATEXIT_POOL(CAPACITY);
