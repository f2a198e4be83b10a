#include "stacks.hpp"

#include "../port/critical_section.hpp"
#include "../port/stack.hpp"
#include "space.hpp"
#include "tenure/gc/heap.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"

namespace tenure::internal {
namespace {

// Of the task that is inside RunWithHeap. The frames are zero if none is.
Word outermost_frame = 0;
Word innermost_frame = 0;
Word task_mark = 0;

}  // namespace

bool FindMainStack() noexcept { return port::FindMainStack(); }

Word StackBase() {
  const Word main_stack = port::MainStackBase();
  if (main_stack != 0) return main_stack;
  const auto here = reinterpret_cast<Word>(__builtin_frame_address(0));
  return here < outermost_frame ? outermost_frame : 0;
}

void CheckCaller() {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (heap_state.words == 0) Fail(Fault::kNoHeap);
  if (heap_state.collecting) Fail(Fault::kHeapInDestructor);
  if (StackBase() == 0) Fail(Fault::kUnknownStack);
}

StackScope::StackScope(const void* frame) noexcept {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  const auto here = reinterpret_cast<Word>(frame);
  {
    const port::CriticalSection lock;
    outer_frame_ = innermost_frame;
    innermost_frame = here;
  }
  if (outer_frame_ == 0) {
    outermost_frame = here;
    task_mark = port::MarkTask();
  } else if (here > outer_frame_ || !port::IsMarkedTask(outer_frame_ - here)) {
    Fail(Fault::kHeapBusy);
  }
}

StackScope::~StackScope() {
  if (outer_frame_ == 0) {
    CloseRun();  // So that the next allocation checks whose stack it is on.
    port::UnmarkTask(task_mark);
    outermost_frame = 0;
  }
  const port::CriticalSection lock;
  innermost_frame = outer_frame_;
}

}  // namespace tenure::internal
