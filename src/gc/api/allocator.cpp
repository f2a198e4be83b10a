// Allocation when the inline path does not apply, whatever the kind of heap.

#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../roots/stacks.hpp"
#include "../trace/sweeper.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/allocate.hpp"

[[gnu::weak]] bool tenure::OnLowMemory(std::size_t /*bytes*/) { return false; }

namespace tenure::internal {
namespace {

[[gnu::noinline]] Granule TakeWithHelp(std::size_t size, Moves moves) {
  for (std::size_t used = ~std::size_t{0}; space.used() < used;) {
    used = space.used();
    collector.BeginWork();
    const bool tries_again = OnLowMemory(size * kGranuleBytes);
    collector.EndWork();
    if (!tries_again) break;
    const Granule at = collector.mode().take(size, moves, Collecting::kAllowed);
    if (at != kNowhere) return at;
  }
  return kNowhere;
}

TENURE_INLINE Granule Take(const TypeInfo& type, std::size_t size, const Word* stack) {
  if (sharing != nullptr) sharing->offer_heap(stack);
  Admit(stack);
  if (size > arena.granules()) return kNowhere;
  if (const Ordering* const ordering = OrderingOf(type)) ordering->keep_reserve();
  const Moves moves = NeverMoves(type.mobility) ? Moves::kNever : Moves::kMaybe;
  const bool may_collect = fast_path.no_collect_scopes == nullptr;
  if (root_supply.wants_collection() && may_collect) collector.mode().find_roots();
  Granule at = collector.mode().take(size, moves, Collecting{may_collect});
  if (at == kNowhere && may_collect) at = TakeWithHelp(size, moves);
  if (sharing != nullptr) sharing->note_new_run();
  if (!collector.is_real_time()) barrier.NoteChange();
  return at;
}

Word Allocate(Word type_address, Word size, Word if_full, const Word* stack) {
  const TypeInfo& type = *reinterpret_cast<const TypeInfo*>(type_address);
  const Granule at = TENURE_INTERNAL_LIKELY(collector.dying().empty())
                         ? Take(type, size, stack)
                         : collector.take_for_destructor()(type, size);
  if (at == kNowhere) {
    if (IfFull{if_full != 0} == IfFull::kFault) OnFault(Fault::kOutOfMemory, nullptr);
    return 0;
  }
  fast_path.young_destructible |= reinterpret_cast<Word>(type.destroy);
  return AddressOf(BeginObject(at, type));
}

}  // namespace

void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  return reinterpret_cast<void*>(port::CallWithRegistersOnStack(
      AddressOf(&type), granules, static_cast<Word>(if_full), Allocate));
}

}  // namespace tenure::internal
