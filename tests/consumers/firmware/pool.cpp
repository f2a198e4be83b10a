#include <tenure/atexit.hpp>

TENURE_ATEXIT_POOL(50);
