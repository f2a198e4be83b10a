#include "temporaries.hpp"

#include <utility>

#include "../memory/mode.hpp"
#include "revival.hpp"

namespace tenure::internal {
namespace {

std::size_t FreeIfUnmarked(Granule start) {
  if (arena.marks().Test(start)) return 0;
  const Object object(start);
  const Range whole{start, start + object.granules()};
  const WordIndex end = FirstWord(whole.end);
  for (WordIndex slot = FirstWord(start); (slot = arena.slots().NextSet(slot, end)) != end;) {
    arena.slots().Clear(slot);
    *arena.At(slot) = 0;
  }
  arena.starts().Clear(start);
  collector.mode().give_back(whole.begin, whole.end);
  return whole.size();
}

}  // namespace

void Temporaries::Add(const Range& object, const TypeInfo& type) {
  if (count_ < kMost) starts_[count_] = object.begin;
  // An immovable object may be aligned, and so begin elsewhere.
  count_ += NeverMoves(type.mobility) ? kMost + 1 : 1;
  if (type.mobility == Mobility::kUnclaimed || OrderingOf(type) != nullptr) {
    loud_.Cover(object.begin, object.end);
  }
}

std::size_t Temporaries::Release() {
  const Range loud = std::exchange(loud_, {});
  arena.starts().ForEach(loud.begin, loud.end, [](Granule start) {
    const Object object(start);
    if (arena.marks().Test(start) || object.Has(Object::kDoomed) || object.ordering() == nullptr)
      return;
    KeepForNextCollection(start);
  });

  std::size_t count = std::exchange(count_, 0);
  if (count > kMost || heard.unmarked_is_in_use) return 0;
  std::size_t freed = 0;
  while (count != 0) freed += FreeIfUnmarked(starts_[--count]);
  space.CloseRun();
  return freed;
}

}  // namespace tenure::internal
