// <tenure/atexit.hpp> for a program that never shuts down.

#include "tenure/atexit.hpp"

namespace tenure {

int RegisterAtexit(void (* /*handler*/)(void*), void* /*argument*/, const void* /*module*/) {
  return 0;
}

void Finalize(const void* /*module*/) {}

void FinalizeThreadLocals() {}

void SealAtexit() {}

AtexitStats GetAtexitStats() { return {}; }

}  // namespace tenure
