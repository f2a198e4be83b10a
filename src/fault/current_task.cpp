// Both halves ask which task is running, so the default lives in the library that they share.

#include "tenure/hooks.hpp"

[[gnu::weak]] const void* tenure::CurrentTask() { return nullptr; }
