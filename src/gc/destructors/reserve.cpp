#include "reserve.hpp"

#include "../roots/root_supply.hpp"
#include "scratch.hpp"

namespace tenure::internal {
namespace {

// In granules: enough for a few short strings. A real-time cycle may remember a larger array as a
// young buffer until it ends, and the reserve may be freed before that.
constexpr std::size_t kLargestReserve = 2 * kBlockGranules - 1;

}  // namespace

bool Reserve::IsWanted() { return space.free() <= arena.granules() / 4; }

bool Reserve::Hold() {
  if (is_held() || root_supply.is_nearly_low()) return true;
  // Half will do, because one run of allocation may take a heap from roomy to nearly full.
  const std::size_t usual = Min(kLargestReserve, arena.granules() / 32);
  const Word* const array = TakeScratch(usual);
  StoreSlot(&array_, AddressOf(array != nullptr ? array : TakeScratch(usual / 2)));
  return is_held();
}

void Reserve::Release() {
  if (!is_held()) return;
  roots.Drop(AddressOf(&array_));  // Not through the barrier, because this leaves no garbage.
  GiveBackScratch(reinterpret_cast<const Word*>(std::exchange(array_, 0)));
}

}  // namespace tenure::internal
