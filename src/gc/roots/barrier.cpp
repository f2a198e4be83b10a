#include "barrier.hpp"

#include "../memory/block_list.hpp"
#include "root_supply.hpp"
#include "roots.hpp"

namespace tenure::internal {

FastPath fast_path;

namespace {

TENURE_INLINE void FileField(WordIndex word) {
  arena.slots().Set(word);
  dirty_blocks.Add(BlockOf(word));
}

TENURE_INLINE void CheckAlignment(Word address) {
  if (address % kWordBytes != 0) Fail(Fault::kMisalignedPointer, reinterpret_cast<void*>(address));
}

// A root whose page is not in the table is probably a local, and will soon be gone.
[[gnu::noinline]] void RememberRoot(Word address) {
  CheckAlignment(address);
  RootPage* const page = roots.FindAndRemember(address);
  if (page == nullptr) return PushRecent(address);
  page->slots |= BitFor(address / kWordBytes);
}

[[gnu::noinline]] void Remember(Word address, Word /*value*/) noexcept {
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) return FileField(word);
  RootPage* const page = roots.FindAgain(address);
  if (page == nullptr) return RememberRoot(address);
  page->slots |= BitFor(address / kWordBytes);
}

[[gnu::noinline]] void Overwrite(Word address, Word /*value*/) noexcept {
  const Granule at = arena.GranuleOf(address);
  if (at < arena.end()) dirty_blocks.Add(BlockOf(at));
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

[[gnu::noinline]] void ForgetRoot(Word address) {
  RootPage* const page = roots.FindAndRemember(address);
  const Bits bit = BitFor(address / kWordBytes);
  if (page == nullptr || (page->slots & bit) == 0) return ForgetRecent(address);
  fast_path.released = address;
  roots.Remove(page, bit);
}

[[gnu::noinline]] void Forget(Word address) noexcept {
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) {
    Bits& unit = arena.slots().UnitOf(word);
    const Bits rest = unit & ~BitFor(Number(word));
    if (rest == unit) return ForgetRecent(address);
    unit = rest;
  } else {
    RootPage* const page = roots.FindAgain(address);
    if (page == nullptr) return ForgetRoot(address);
    const Bits rest = page->slots & ~BitFor(address / kWordBytes);
    if (rest == page->slots || rest == 0) return ForgetRoot(address);
    page->slots = rest;
  }
  fast_path.released = address;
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
  fast_path.young_words = first < end && !is_watched() ? 2 * (end - first) : 0;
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

void Barrier::Unwatch() {
  observer_ = nullptr;
  check_ = nullptr;
  CloseYoungWindow();
  fast_path.guard_base = arena.base();
  fast_path.guard_bytes = arena.bytes();
  fast_path.recent_end = recent_bottom_ + kRecentSlots;
  file_ = FileAll;
  remember_ = Remember;
  overwrite_ = Overwrite;
  forget_ = Forget;
}

TENURE_INLINE void Barrier::Watch(Word address, Word value) {
  if (barrier.check_ != nullptr) barrier.check_();
  if (barrier.observer_ != nullptr && value != 0) barrier.observer_->stored(address, value);
}

void Barrier::Configure() {
  if (observer_ == nullptr && check_ == nullptr) return Unwatch();
  CloseYoungWindow();
  fast_path.guard_base = 0;
  fast_path.guard_bytes = ~std::size_t{0};
  fast_path.recent_end = recent_bottom_ + (check_ != nullptr ? 0 : kRecentSlots);
  file_ = FileSome;
  remember_ = [](Word address, Word value) noexcept {
    Watch(address, value);
    Remember(address, value);
  };
  overwrite_ = [](Word address, Word value) noexcept {
    Watch(address, value);
    Overwrite(address, value);
  };
  forget_ = [](Word address) noexcept {
    Watch(address, 0);
    Forget(address);
  };
}

void Barrier::FileNewest() {
  const auto address = static_cast<Word>(*fast_path.recent_top--);
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) {
    FileField(word);
  } else {
    CheckAlignment(address);
    root_supply.Add(address);
  }
  if (observer_ != nullptr) observer_->stored(address, *reinterpret_cast<const AnyWord*>(address));
}

void Barrier::FileAll() noexcept {
  while (has_recent()) barrier.FileNewest();
}

bool Barrier::FileNewest(Budget& budget) {
  constexpr Cost kFileCost = 150;
  constexpr Cost kGrowCost = 1200;
  if (!budget.Allows(kFileCost + (root_supply.is_nearly_low() ? kGrowCost : 0))) return false;
  const std::size_t spare = roots.spare();
  FileNewest();
  budget.Spend(kFileCost + (roots.spare() > spare || root_supply.is_low() ? kGrowCost : 0));
  return true;
}

// A root page may begin inside the arena, but never where a granule does.
Bits Barrier::FiledFrom(Word address) {
  return address % kGranuleBytes != 0 ? arena.slots().Read(arena.WordOf(address))
                                      : roots.SlotsAround(address);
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
  if (is_watched() || end > arena.end()) return false;

  // A segment of the root table may be old there, but it has no slots.
  for (Granule at = first; (at = arena.marks().NextSet(at, end)) != end; at += 1) {
    if (!RootSupply::IsSegment(Object::Around(at))) return false;
  }
  return true;
}

void Barrier::FileSome() noexcept {
  if (barrier.check_ != nullptr) barrier.check_();
  // An observer makes each dearer, and the time of one store should stay short.
  const bool is_partial = barrier.observer_ != nullptr && barrier.check_ == nullptr;
  const SlotAddress* const floor = barrier.recent_bottom_ + (is_partial ? kRecentSlots / 2 : 0);
  while (fast_path.recent_top > floor) barrier.FileNewest();
}

void FileRecentSlots() noexcept { barrier.file_(); }
void RememberSlot(Word address, Word value) noexcept { barrier.remember_(address, value); }
void ReportOverwrite(Word address, Word value) noexcept { barrier.overwrite_(address, value); }
void ForgetSlot(Word address) noexcept { barrier.forget_(address); }

void FailNull(const void* handle) noexcept { Fail(Fault::kNullPointer, handle); }

}  // namespace tenure::internal
