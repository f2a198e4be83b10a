#include "forget_stack.hpp"

#include "../memory/mode.hpp"
#include "../roots/anchors.hpp"
#include "../roots/barrier.hpp"
#include "../roots/ram.hpp"
#include "../roots/roots.hpp"
#include "../roots/uses.hpp"

namespace tenure::internal {
namespace {

template <typename Drop>
void DropLinks(ScopedLink*& list, Word begin, Word end, Drop drop) {
  LinkWalk walk(list);
  while (const ScopedLink* const link = walk.Next()) {
    if (AddressOf(link) - begin >= end - begin) continue;
    drop(*link);
    ScopedLink::Remove(list, link);
  }
}

}  // namespace

void ForgetStack(Word begin, Word end) {
  if (arena.exists()) {
    if (arena.base() - begin < end - begin) {
      Fail(Fault::kBadHeapOptions, reinterpret_cast<void*>(arena.storage_begin()));
    }
    barrier.FileAll();
    roots.Clear(begin, end);
    if (begin - arena.base() < arena.bytes()) {  // The stack came from `Allocate`.
      arena.slots().Clear(arena.WordOf(begin + (0 - begin) % kWordBytes),
                          arena.WordOf(end - end % kWordBytes));
    }
    barrier.NoteChange();
  }
  DropLinks(fast_path.uses, begin, end,
            [](const ScopedLink& use) { AbandonUse(static_cast<const Use&>(use)); });
  DropLinks(fast_path.no_collect_scopes, begin, end, [](const ScopedLink& /*scope*/) {});
  anchors.Forget(begin, end);
  if (forget_ram_ranges != nullptr) forget_ram_ranges(begin, end);
}

}  // namespace tenure::internal
