#include "stacks.hpp"

#include "../memory/mode.hpp"
#include "barrier.hpp"
#include "tenure/gc/heap.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"

namespace tenure::internal {

const Sharing* sharing = nullptr;

bool FindMainStack() noexcept { return port::FindMainStack(); }

std::uintptr_t StackBase() {
  return sharing != nullptr ? sharing->stack_base() : port::MainStackBase();
}

bool StackIsKnown() { return StackBase() != 0; }

bool CallerMayChangePointers() { return !port::InInterrupt() && StackIsKnown(); }

void RequireHeap() {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (!StackIsKnown()) Fail(Fault::kUnknownStack);
}

void RequireHeapOutsideDestructor() {
  RequireHeap();
  if (IsInDestructor()) Fail(Fault::kHeapInDestructor);
}

void CheckCaller() {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (!collector.has_mode()) Fail(Fault::kNoHeap);
  if (!StackIsKnown()) Fail(Fault::kUnknownStack);
  if (IsInDestructor()) Fail(Fault::kHeapInDestructor);
}

void Admit(const std::uintptr_t* stack) {
  CheckCaller();
  collector.set_stack(stack);
  space.CloseRun();
}

void SuspendAllocation() {
  if (barrier.is_checked()) barrier.FileAll();  // Or inline code could release one unchecked.
  space.CloseRun();
}

void ForEachStack(const std::uintptr_t* stack, port::Visitor scan, std::uintptr_t context) {
  port::ForEachLocalsArea(reinterpret_cast<std::uintptr_t>(stack), StackBase(), scan, context);
  if (sharing != nullptr) sharing->scan_blocked_tasks(scan, context);
}

}  // namespace tenure::internal
