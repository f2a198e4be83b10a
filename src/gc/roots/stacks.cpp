#include "stacks.hpp"

#include "../memory/mode.hpp"
#include "barrier.hpp"
#include "ram.hpp"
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

void CollectAsLastResort() {
  if (!StackIsKnown() || IsInDestructor() || fast_path.no_collect_scopes != nullptr) return;
  port::CallWithRegistersOnStack(0, 0, 0, [](Word, Word, Word, const Word* stack) {
    Admit(stack);
    collector.mode().collect(Scope::kFull);
    if (collector.is_real_time()) collector.CountOverrun();
    return Word{0};
  });
}

void SuspendAllocation() {
  barrier.Shut();
  space.CloseRun();
}

void ForEachStack(const std::uintptr_t* stack, port::Visitor scan, std::uintptr_t context) {
  port::ForEachLocalsArea(reinterpret_cast<std::uintptr_t>(stack), StackBase(), scan, context);
  if (sharing != nullptr) sharing->scan_blocked_tasks(scan, context);
}

bool IsOnAStack(std::uintptr_t address) {
  AddressQuery query{address};
  ForEachStack(collector.stack(), AddressQuery::LookIn, AddressOf(&query));
  return query.is_found;
}

}  // namespace tenure::internal
