// What tasks need from a collector that does not yet offer it.

#include "space.hpp"
#include "stacks.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"

namespace tenure::internal {

void CheckCaller() {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (heap_state.words == 0) Fail(Fault::kNoHeap);
  if (heap_state.collecting) Fail(Fault::kHeapInDestructor);
  if (!StackIsKnown()) Fail(Fault::kUnknownStack);
}

void SuspendAllocation() { CloseRun(); }
bool IsInDestructor() { return heap_state.collecting; }
void ForgetStack(Word /*begin*/, Word /*end*/) {}

}  // namespace tenure::internal
