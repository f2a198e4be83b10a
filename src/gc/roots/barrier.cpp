#include "barrier.hpp"

#include "../memory/block_list.hpp"
#include "../memory/mode.hpp"
#include "new_handler.hpp"
#include "root_supply.hpp"
#include "stacks.hpp"

namespace tenure::internal {
namespace {

// The window follows the locals that lie this near the stack pointer. They all fit in it at once.
constexpr std::size_t kReach = Window::kBytes - kRootPageBytes;

// Once one store has moved so many slots into it or out of it, the window stops where it is.
constexpr std::size_t kMostSlotsMoved = 40;

}  // namespace

void Barrier::Shut() {
  gate.locals.count = gate.locals_for_moves.count = gate.fields.count = stack_bytes_ = 0;
}

void Barrier::OpenGate() const {
  const bool is_quick = has_changed_ && sharing == nullptr;
  // The window's last page may reach beyond the stack, to a global that another task knows.
  const std::size_t bytes = Min<std::size_t>(window.bytes(), stack_base_ - window.begin());
  gate.locals = {window.begin() / kWordBytes, bytes / kWordBytes};
  gate.locals_for_moves = {gate.locals.first, is_quick ? gate.locals.count : 0};
  gate.fields = {arena.base() / kWordBytes,
                 is_quick && observer_ == nullptr ? Number(arena.words_end()) : 0};
  gate.slots = &arena.slots().UnitOf(WordIndex{0});
  gate.links = arena.links();
}

// The window only ever covers the stack that has the heap, so another task's locals miss it.
[[gnu::noinline]] bool Barrier::AdmitAfresh() {
  const Word base = arena.exists() ? StackBase() : 0;
  if (base == 0) return false;
  if (base != stack_base_) {
    FileAll();
    stack_low_ = stack_base_ = base;
  }
  stack_low_ = Min(stack_low_, AddressOf(__builtin_dwarf_cfa()));
  stack_bytes_ = base - stack_low_;
  ArmNewHandler();
  OpenGate();
  return true;
}

Bits Barrier::File(Window::End end) {
  const RootPage page = window.File(end);
  if (observer_ == nullptr || observer_->filed == nullptr) return page.slots;
  observer_->filed(page);  // Barrier: a local that is filed is reported.
  return page.slots;
}

void Barrier::FileAll() {
  Shut();
  while (!window.empty()) File(Window::End::kLow);
  roots.Tidy();
}

// Slides the window towards this page, unless the arena is in the way or root pages are short.
[[gnu::noinline]] void Barrier::Cover(Word page) {
  for (std::size_t moved = 0; moved < kMostSlotsMoved && !window.Covers(page);) {
    if (window.empty()) window.Place(page);
    const bool is_below = page < window.begin();
    const bool is_far = page + kReach - window.begin() > window.bytes() + 2 * kReach;
    Bits slots = 0;
    if (is_far || window.bytes() == Window::kBytes) {
      slots = File(Window::End{is_below});
    } else {
      const Word next = is_below ? window.begin() - kRootPageBytes : window.end();
      if (next + kRootPageBytes - arena.base() < arena.bytes() + kRootPageBytes) break;
      RootPage* const filed = roots.Find(next);
      if (filed == nullptr && root_supply.is_nearly_low()) break;
      if (filed != nullptr) slots = filed->slots;
      window.Extend(next, filed);
    }
    moved += CountBits(slots);
  }
  OpenGate();
}

TENURE_INLINE TENURE_MAY_BE_MISALIGNED void Barrier::SetRoot(Word* slot, Word value) {
  const Word address = AddressOf(slot);
  if (address % kWordBytes != 0) {
    if (value != 0) Fail(Fault::kMisalignedPointer, slot);
    return;
  }
  // A destructor's window stays below the frames of the program that it has interrupted.
  const Word page = address - address % kRootPageBytes;
  const Word ceiling =
      IsInDestructor() ? AddressOf(collector.stack()) - kRootPageBytes : stack_base_;
  if (address - AddressOf(__builtin_dwarf_cfa()) < kReach && page < ceiling && !window_is_barred_)
    Cover(page);
  if (window.Covers(address)) {
    gate.MarkOf(address) = value != 0 ? 1 : 0;
    *slot = value;
    return;
  }
  if (*slot != 0) NoteDrop(*slot);
  if (value == 0) {
    roots.Drop(address);
  } else if (*slot == 0) {
    root_supply.Add(address, value);
  }
  *slot = value;
  if (observer_ != nullptr) observer_->stored(address, value);  // Barrier: a root is reported.
}

TENURE_MAY_BE_MISALIGNED void SetSlowly(Word* slot, Word value) noexcept {
  const Word address = AddressOf(slot);
  if (TENURE_INTERNAL_UNLIKELY(!barrier.AdmitsCaller())) {
    // Anyone may destroy a null slot that is not registered. Among tasks, no null one is.
    if ((*slot | value) != 0 || (sharing == nullptr && Barrier::IsRegistered(address)))
      RequireHeap();
    return;
  }
  const WordIndex word = arena.WordOf(address);
  if (word >= arena.words_end()) return barrier.SetRoot(slot, value);

  // What a dead object drops was marked without its help, or is dead too.
  const bool is_dead = IsInDestructor() && !arena.marks().Test(GranuleOf(word));
  if (*slot != 0 && !is_dead) barrier.NoteDrop(*slot);
  *slot = value;
  if (value == 0) return arena.slots().Clear(word);
  arena.slots().Set(word);
  dirty_blocks.Add(BlockOf(word));  // Barrier: a slow store dirties its block.
  const Observer* const observer = barrier.observer_;
  if (observer != nullptr) observer->stored(address, value);  // Barrier: a field is reported.
}

void Barrier::NoteDrop(Word value) {
  NoteChange();
  if (observer_ != nullptr && observer_->dropped != nullptr) observer_->dropped(value);
}

void Barrier::ForgetChanges() {
  has_changed_ = false;
  window.ForgetChanges();
  Shut();
}

// A root page may begin inside the arena, but never where a granule does.
Bits Barrier::FiledFrom(Word address) {
  return address % kGranuleBytes != 0 ? arena.slots().Read(arena.WordOf(address))
                                      : roots.SlotsAround(address);
}

bool Barrier::IsRegistered(Word address) {
  const WordIndex word = arena.WordOf(address);
  if (word < arena.words_end()) return arena.slots().Test(word);
  if (window.Covers(address)) return gate.MarkOf(address) != 0;
  return arena.exists() && (roots.SlotsAround(address) & BitFor(address / kWordBytes)) != 0;
}

bool Barrier::IsSound() const {
  for (Word page = window.begin(); page != window.end(); page += kRootPageBytes) {
    if (roots.Find(page) != nullptr) return false;
  }
  for (Word address = window.end(); address != window.begin() + Window::kBytes;
       address += kWordBytes) {
    if (gate.MarkOf(address) != 0) return false;
  }
  const bool is_quick = gate.fields.count != 0 || gate.locals_for_moves.count != 0;
  return window.pages() <= roots.spare() && (!is_quick || has_changed_);
}

}  // namespace tenure::internal
