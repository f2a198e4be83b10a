#include "reserve.hpp"

#include "../roots/root_supply.hpp"
#include "scratch.hpp"

namespace tenure::internal {
namespace {

// In granules: enough for a few short strings. A real-time cycle may remember a larger array as a
// young buffer until it ends, and the reserve is freed before that.
constexpr std::size_t kLargestReserve = 2 * kBlockGranules - 1;

// A root, so that the array moves out of the way like any other, and ends with the heap.
Word reserve = 0;

std::size_t ReserveGranules() { return Min(kLargestReserve, arena.granules() / 32); }

}  // namespace

void KeepReserve() {
  if (reserve != 0 || space.free() > arena.granules() / 4 || root_supply.is_nearly_low()) return;
  StoreSlot(&reserve, AddressOf(TakeScratch(ReserveGranules())));
}

void ReleaseReserve() {
  const auto* const array = reinterpret_cast<const Word*>(reserve);
  if (array == nullptr) return;
  roots.Drop(AddressOf(&reserve));  // Not through the barrier, because this leaves no garbage.
  reserve = 0;
  GiveBackScratch(array);
}

bool HasRoomForDestructor() {
  const Word* const array = TakeScratch(ReserveGranules() / 2);
  if (array != nullptr) GiveBackScratch(array);
  return array != nullptr;
}

}  // namespace tenure::internal
