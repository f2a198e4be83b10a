#include "uses.hpp"

#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "anchors.hpp"
#include "tenure/gc/new.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

void ScopedLink::Remove(ScopedLink*& list, const ScopedLink* node) noexcept {
  for (ScopedLink** link = &list; *link != nullptr; link = &(*link)->outer_) {
    if (*link == node) {
      *link = node->outer_;
      return;
    }
  }
}

Word SummariseUses() {
  Word summary = 0;
  ForEachUse([&summary](Word address) { summary = (summary + address) * 0x9E3779B1U; });
  return summary;
}

void AbandonUse(const Use& use) {
  const Word address = use.address();
  use.Set(nullptr);
  const Granule start = arena.GranuleOf(address);
  if (start >= arena.end() || !arena.starts().Test(start)) return;
  const Object object(start);
  if (address != Use::HalfBuilt(object.payload())) return;

  if (object.type().mobility == Mobility::kUnclaimed) {
    if (const TypeInfo* const type = static_cast<const Ticket&>(object.type()).finished_type()) {
      fast_path.young_destructible = AddressOf(type);
      return object.set_type(*type);
    }
  }
  anchors.Forget(address, address + 1 + object.payload_bytes());
  arena.slots().Clear(FirstWord(start), FirstWord(start + object.granules()));
  Abandon(object.payload());
}

}  // namespace tenure::internal
