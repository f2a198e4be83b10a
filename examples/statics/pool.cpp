#include <tenure/atexit.hpp>

TENURE_ATEXIT_POOL(101);  // 100 statics, and one entry for newlib's start files.
