// The calls by which a program asks for a collection.

#include "tenure/gc/control.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/stacks.hpp"
#include "../roots/uses.hpp"
#include "../trace/marker.hpp"

namespace tenure::internal {
namespace {

Word CollectNow(Word scope, Word /*unused*/, Word /*unused*/, const Word* stack) {
  Admit(stack);
  if (fast_path.no_collect_scopes != nullptr) Fail(Fault::kCollectForbidden);
  collector.mode().collect(static_cast<Scope>(scope != 0));
  return 0;
}

}  // namespace

}  // namespace tenure::internal

namespace tenure {

using namespace internal;

void GC::Collect(int generation) noexcept {
  port::CallWithRegistersOnStack(generation > 0 ? 1 : 0, 0, 0, CollectNow);
}

bool GC::Step() noexcept {
  CheckCaller();
  if (fast_path.no_collect_scopes != nullptr) return false;
  collector.set_stack(static_cast<const Word*>(__builtin_dwarf_cfa()));
  if (SummariseUses() != marker.uses_seen()) barrier.NoteChange();
  if (collector.is_real_time()) return collector.mode().step();
  if (barrier.HasChanged()) Collect();
  return false;
}

}  // namespace tenure
