// What a join of all the sources could get wrong: whose definition wins, and what is left out.
// The exit status has a bit for each component that did its work.

#include <cstdlib>

#include "tenure/atexit.hpp"
#include "tenure/containers.hpp"

TENURE_ATEXIT_POOL(7);

namespace {

enum : int { kAtexit = 1, kHeap = 2, kOwnHook = 4 };
int status = 0;

struct Static {
  ~Static() { status |= kAtexit; }
} global;

#ifndef NO_GC
// As a library's global would be, this one is defined ahead of the heap.
const tenure::String kName = "a name that is too long to be kept in the String itself";
[[gnu::init_priority(101)]] tenure::Heap<8 * 1024> heap;
#endif

}  // namespace

void tenure::OnFault(Fault fault, const void* /*address*/) {
  std::_Exit(fault == Fault::kNoHeap ? status | kOwnHook : 100);
}

int main() {
  const std::size_t capacity = tenure::GetAtexitStats().capacity;
  if (capacity != 7 && capacity != 0) return 101;
#ifndef NO_GC
  tenure::GC::SetStress(true);
  if (kName + "!" == tenure::String(kName).append("!") && tenure::GC::Verify()) status |= kHeap;
#endif
  tenure::Finalize();
#ifndef NO_GC
  if ((status & kAtexit) != 0) tenure::Make<int>(1);  // The heap has been destroyed.
#endif
  return status;
}
