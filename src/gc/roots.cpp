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

bool IsPage(const RootPage* page, Word page_address) {
  return page != heap_state.pages_end && page->address == page_address;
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
      asm("" : "+r"(lower));  // Or this becomes memmove.
    }
    *page = {PageOf(address), 0};
  }
  page->slots |= BitFor(address / kWordBytes);
}

void RemoveRoot(Word address) {
  RootPage* page = FindPage(PageOf(address));
  if (!IsPage(page, PageOf(address))) return;
  page->slots &= ~BitFor(address / kWordBytes);
  if (page->slots != 0) return;
  for (; page != heap_state.pages; --page) {
    page[0] = page[-1];
    asm("" : "+r"(page));  // Or this becomes memmove.
  }
  ++heap_state.pages;
}

}  // namespace

Bits RootsInPage(Word page_address) {
  const RootPage* const page = FindPage(page_address);
  return IsPage(page, page_address) ? page->slots : 0;
}

void FileRecentSlots() noexcept {
  for (; *heap_state.recent_top != 0; --heap_state.recent_top) {
    const Word address = *heap_state.recent_top;
    const std::size_t index = WordIndex(reinterpret_cast<void*>(address));
    if (index < heap_state.words) {
      Slots().Set(index);
      MarkDirty(index);
    } else if (address % kWordBytes == 0) {
      AddRoot(address);
    } else {
      Fail(Fault::kMisalignedPointer, reinterpret_cast<void*>(address));
    }
  }
}

void ForgetSlot(Word address) noexcept {
  heap_state.released = address;
  const std::size_t index = WordIndex(reinterpret_cast<void*>(address));
  if (index < heap_state.words && Slots().Test(index)) {
    Slots().Clear(index);
    return;
  }
  // Closing the gap keeps the rest in the order in which they will probably be released.
  for (Word* recent = heap_state.recent_top; *recent != 0; --recent) {
    if (*recent != address) continue;
    for (; recent != heap_state.recent_top; ++recent) {
      recent[0] = recent[1];
      asm("" : "+r"(recent));  // Or this becomes memmove.
    }
    --heap_state.recent_top;
    return;
  }
  RemoveRoot(address);
}

}  // namespace tenure::internal
