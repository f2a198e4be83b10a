#include "roots.hpp"

namespace tenure::internal {

HeapState heap_state;

namespace {

Word PageOf(Word address) { return address - address % kRootPageBytes; }

// The first page at or above this address.
RootPage* FindPage(Word page_address) {
  RootPage* low = heap_state.pages;
  for (RootPage* high = heap_state.pages_end; low != high;) {
    RootPage* const middle = low + static_cast<std::size_t>(high - low) / 2;
    if (middle->address < page_address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

bool IsPage(RootPage* page, Word page_address) {
  if (page == heap_state.pages_end || page->address != page_address) return false;
  heap_state.last_page = page;
  return true;
}

// The table grows at its low end, as the stack does, so a deeper frame shifts only static roots.
void AddRoot(Word address) {
  RootPage* page = FindPage(PageOf(address));
  if (!IsPage(page, PageOf(address))) {
    if (static_cast<void*>(heap_state.pages) == heap_state.recent_end + 1) {
      Fail(Fault::kRootsFull, reinterpret_cast<void*>(address));
    }
    --page;
    for (RootPage* lower = --heap_state.pages; lower != page; ++lower) {
      lower[0] = lower[1];
      KeepLoop(lower);
    }
    *page = {PageOf(address), 0};
  }
  page->slots |= BitFor(address / kWordBytes);
}

void RemoveRoot(RootPage* page, Word address) {
  page->slots &= ~BitFor(address / kWordBytes);
  if (page->slots != 0) return;
  for (; page != heap_state.pages; --page) {
    page[0] = page[-1];
    KeepLoop(page);
  }
  ++heap_state.pages;
  heap_state.last_page = NoPage();
}

// Closing the gap keeps the rest in the order in which they will probably be released.
bool RemoveRecent(SlotAddress address) {
  SlotAddress* recent = heap_state.recent_top;
  for (; *recent != address; --recent) {
    if (*recent == kNoSlot) return false;
  }
  for (; recent != heap_state.recent_top; ++recent) {
    recent[0] = recent[1];
    KeepLoop(recent);
  }
  --heap_state.recent_top;
  return true;
}

// Gives false for an address outside the arena.
TENURE_INTERNAL_FAST bool FileField(Word address) {
  const std::size_t index = WordsAbove(heap_state.base, address);
  if (index >= heap_state.words) {
    if (address % kWordBytes != 0)
      Fail(Fault::kMisalignedPointer, reinterpret_cast<void*>(address));
    return false;
  }
  Slots().Set(index);
  MarkDirty(index);
  return true;
}

[[gnu::noinline]] void RememberElsewhere(Word address) {
  if (!FileField(address)) PushRecent(address);
}

[[gnu::noinline]] void ForgetRecentOrRoot(Word address) {
  if (RemoveRecent(SlotAddress{address})) return;
  RootPage* const page = FindPage(PageOf(address));
  if (IsPage(page, PageOf(address))) RemoveRoot(page, address);  // Or it was copied as bytes.
}

TENURE_INTERNAL_FAST void ForgetRoot(Word address) {
  RootPage* const page = heap_state.last_page;
  const std::size_t index = WordsAbove(page->address, address);
  if (kFavourSpeed && index < kBitsPerUnit) {
    const Bits rest = page->slots & ~BitFor(index);
    if (rest != 0 && rest != page->slots) {
      page->slots = rest;
      return;
    }
  }
  ForgetRecentOrRoot(address);
}

}  // namespace

Bits RootsInPage(Word page_address) {
  RootPage* const page = FindPage(page_address);
  return IsPage(page, page_address) ? page->slots : 0;
}

void FileRecentSlots() noexcept {
  for (; *heap_state.recent_top != kNoSlot; --heap_state.recent_top) {
    const auto address = static_cast<Word>(*heap_state.recent_top);
    if (!FileField(address)) AddRoot(address);
  }
}

void RememberSlot(Word address) noexcept {
  RootPage* const page = heap_state.last_page;
  const std::size_t index = WordsAbove(page->address, address);
  if (index < kBitsPerUnit) {
    page->slots |= BitFor(index);
  } else {
    RememberElsewhere(address);
  }
}

void ForgetSlot(Word address) noexcept {
  heap_state.released = address;
  const std::size_t word = WordsAbove(heap_state.base, address);
  if (word >= heap_state.words) {
    ForgetRoot(address);
  } else if (Slots().Test(word)) {
    Slots().Clear(word);
  } else {
    ForgetRecentOrRoot(address);
  }
}

}  // namespace tenure::internal
