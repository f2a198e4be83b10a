#include "collector.hpp"

#include "barrier.hpp"
#include "marker.hpp"
#include "space.hpp"
#include "stacks.hpp"
#include "tenure/gc/control.hpp"
#include "uses.hpp"

namespace tenure::internal {
namespace {

Word CollectNow(Word scope, Word /*unused*/, Word /*unused*/, const Word* stack) {
  collector.Admit(stack);
  if (fast_path.no_collect_scopes != nullptr) Fail(Fault::kCollectForbidden);
  collector.mode().collect(static_cast<Scope>(scope != 0));
  return 0;
}

}  // namespace

void Collector::CheckCaller() const {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  if (mode_ == nullptr) Fail(Fault::kNoHeap);
  if (!StackIsKnown()) Fail(Fault::kUnknownStack);
  if (is_working_) Fail(Fault::kHeapInDestructor);
}

void Collector::Admit(const Word* stack) {
  CheckCaller();
  stack_ = stack;
  space.CloseRun();
}

void Collector::EndWork() {
  is_working_ = false;
  space.CloseRun();
}

void SuspendAllocation() {
  if (barrier.is_checked()) barrier.FileAll();  // Or inline code could release one unchecked.
  space.CloseRun();
}

}  // namespace tenure::internal

namespace tenure {

using namespace internal;

void GC::Collect(int generation) noexcept {
  port::CallWithRegistersOnStack(generation > 0 ? 1 : 0, 0, 0, CollectNow);
}

bool GC::Step() noexcept {
  collector.CheckCaller();
  if (fast_path.no_collect_scopes != nullptr) return false;
  if (SummariseUses() != marker.uses_seen()) Barrier::NoteChange();
  if (collector.mode().step != nullptr) return collector.mode().step();
  if (Barrier::has_changed()) Collect();
  return false;
}

}  // namespace tenure
