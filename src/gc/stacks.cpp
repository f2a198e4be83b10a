#include "stacks.hpp"

#include "collector.hpp"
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

void ForEachStack(const std::uintptr_t* stack, port::Visitor scan, std::uintptr_t context) {
  port::ForEachLocalsArea(reinterpret_cast<std::uintptr_t>(stack), StackBase(), scan, context);
  if (sharing != nullptr) sharing->scan_blocked_tasks(scan, context);
}

}  // namespace tenure::internal
