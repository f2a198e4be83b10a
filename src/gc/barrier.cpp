#include "barrier.hpp"

#include "block_list.hpp"
#include "root_supply.hpp"
#include "roots.hpp"
#include "space.hpp"

namespace tenure::internal {

FastPath fast_path;

namespace {

// Gives false for an address outside the arena.
TENURE_INTERNAL_FAST bool FileField(Word address) {
  const WordIndex word = arena.WordOf(address);
  if (word >= arena.words_end()) {
    if (address % kWordBytes != 0) {
      Fail(Fault::kMisalignedPointer, reinterpret_cast<void*>(address));
    }
    return false;
  }
  arena.slots().Set(word);
  dirty_blocks.Add(BlockOf(word));
  return true;
}

// Closing the gap keeps the rest in the order in which they will probably be released. A slot that
// is not there either was copied as bytes, or is the weak field of a dead object.
[[gnu::noinline]] void ForgetRecent(Word address) {
  SlotAddress* recent = fast_path.recent_top;
  for (; *recent != SlotAddress{address}; --recent) {
    if (*recent == SlotAddress{}) return;
  }
  for (const SlotAddress* const top = fast_path.recent_top--; recent != top; ++recent) {
    recent[0] = recent[1];
    KeepLoop(recent);
  }
}

TENURE_INTERNAL_FAST void Forget(Word address) {
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) {
    if (!arena.slots().Test(word)) return ForgetRecent(address);
    arena.slots().Clear(word);
    fast_path.released = address;
  } else {
    RootPage* const page = roots.Find(address);
    const Bits bit = BitFor(address / kWordBytes);
    if (page == nullptr || (page->slots & bit) == 0) return ForgetRecent(address);
    fast_path.released = address;
    roots.Remove(page, bit);
  }
}

}  // namespace

void Barrier::Open(Storage& storage) {
  fast_path.recent_top = recent_bottom_ = storage.Carve<SlotAddress>(1 + kRecentSlots);
  *recent_bottom_ = {};
}

void Barrier::SetYoungWindow(Granule begin, Granule end) {
  // It must begin where a unit of the slot map does.
  Granule first = begin - Number(begin) % kHalfBlock;
  if (arena.marks().NextSet(first, begin) != begin) first += kHalfBlock;
  fast_path.young_base = AddressOf(arena.At(FirstWord(first)));
  fast_path.young_words = first < end && is_watched_ == 0 ? 2 * (end - first) : 0;
  fast_path.young_slots = &arena.slots().UnitOf(FirstWord(first));
}

void Barrier::SetObserver(const Observer* observer) {
  observer_ = observer;
  Configure();
}

void Barrier::SetCheck(void (*check)()) {
  check_ = check;
  Configure();
}

void Barrier::Configure() {
  is_watched_ = AddressOf(observer_) | reinterpret_cast<Word>(check_);
  CloseYoungWindow();
  fast_path.guard_base = is_watched_ != 0 ? 0 : arena.base();
  fast_path.guard_bytes = is_watched_ != 0 ? ~std::size_t{0} : arena.bytes();
  fast_path.recent_end = recent_bottom_ + (check_ != nullptr ? 0 : kRecentSlots);
}

[[gnu::noinline]] void Barrier::Notify(Word address, Word value) const {
  if (check_ != nullptr) check_();
  if (observer_ != nullptr && value != 0) observer_->stored(address, value);
}

void Barrier::FileNewest() {
  const auto address = static_cast<Word>(*fast_path.recent_top--);
  if (!FileField(address)) root_supply.Add(address);
  if (observer_ != nullptr) observer_->stored(address, *reinterpret_cast<const AnyWord*>(address));
}

void Barrier::FileAll() {
  while (has_recent()) FileNewest();
}

bool Barrier::FileNewest(Budget& budget) {
  constexpr Cost kFileCost = 230;
  constexpr Cost kGrowCost = 650;
  constexpr Cost kLargeObjectCost = 400;
  const std::size_t spare = roots.spare();
  const std::size_t old = space.old();
  if (!budget.Allows(kFileCost + kLargeObjectCost +
                     (root_supply.is_nearly_low() ? kGrowCost : 0))) {
    return false;
  }
  FileNewest();
  budget.Spend(kFileCost + (roots.spare() > spare ? kGrowCost : 0) +
               (space.old() - old > kHalfBlock ? kLargeObjectCost : 0));
  return true;
}

Bits Barrier::FiledFrom(Word address) {
  const WordIndex word = arena.WordOf(address);
  return word < arena.words_end() ? arena.slots().Read(word) : roots.SlotsAround(address);
}

bool Barrier::IsFiled(Word address) {
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) return arena.slots().Test(word);
  return (roots.SlotsAround(address) & BitFor(address / kWordBytes)) != 0;
}

bool Barrier::IsRecent(Word address) {
  const SlotAddress* recent = fast_path.recent_top;
  while (*recent != SlotAddress{} && *recent != SlotAddress{address}) --recent;
  return *recent != SlotAddress{};
}

bool Barrier::IsSound() const {
  const SlotAddress* recent = fast_path.recent_top;
  if (recent < recent_bottom_ || recent > recent_bottom_ + kRecentSlots) return false;
  for (; recent != recent_bottom_; --recent) {
    if (*recent == SlotAddress{} || IsFiled(static_cast<Word>(*recent))) return false;
  }
  if (*recent != SlotAddress{}) return false;
  if (fast_path.young_words == 0) return true;
  const Granule first = arena.GranuleOf(fast_path.young_base);
  const Granule end = first + fast_path.young_words / 2;
  if (is_watched_ != 0 || end > arena.end()) return false;

  // A segment of the root table may be old there, but it has no slots.
  for (Granule at = first; (at = arena.marks().NextSet(at, end)) != end; at += 1) {
    if (!RootSupply::IsSegment(Object::Around(at))) return false;
  }
  return true;
}

void FileRecentSlots() noexcept {
  if (barrier.is_watched_ != 0) barrier.Notify(0, 0);
  barrier.FileAll();
}

void RememberSlot(Word address, Word value) noexcept {
  if (!FileField(address)) {
    RootPage* const page = roots.Find(address);
    if (page == nullptr) return PushRecent(address);
    page->slots |= BitFor(address / kWordBytes);
  }
  if (!TENURE_INTERNAL_LIKELY(barrier.is_watched_ == 0)) barrier.Notify(address, value);
}

void ReportOverwrite(Word address, Word value) noexcept {
  const WordIndex word = arena.WordOf(address);
  if (TENURE_INTERNAL_LIKELY(word < arena.words_end())) dirty_blocks.Add(BlockOf(word));
  if (!TENURE_INTERNAL_LIKELY(barrier.is_watched_ == 0)) barrier.Notify(address, value);
}

void ForgetSlot(Word address) noexcept {
  if (!TENURE_INTERNAL_LIKELY(barrier.is_watched_ == 0)) barrier.Notify(address, 0);
  Forget(address);
}

void FailNull(const void* handle) noexcept { Fail(Fault::kNullPointer, handle); }

}  // namespace tenure::internal
