#ifndef TENURE_INTERNAL_SLOT_HPP_
#define TENURE_INTERNAL_SLOT_HPP_

#include "tenure/internal/fail.hpp"
#include "tenure/internal/heap_state.hpp"

namespace tenure::internal {

/// Files the recent slots in the slot map or the root pages, and empties their stack.
void FileRecentSlots() noexcept;

/// Registers a slot outside the nursery that is being assigned. Unlike a new one, it is likely to
/// outlast the recent slots, and to have neighbours.
void RememberSlot(Word address) noexcept;

/// Unregisters the slot at this address, wherever it is filed.
void ForgetSlot(Word address) noexcept;

TENURE_INTERNAL_FAST void PushRecent(Word address) noexcept {
  if (!TENURE_INTERNAL_LIKELY(heap_state.recent_top != heap_state.recent_end)) FileRecentSlots();
  *++heap_state.recent_top = SlotAddress{address};
}

/// A word that the collector traces and updates. It is registered, in one place, exactly while it
/// is not zero: in the slot map if it lies in the arena, and otherwise as a root.
class Slot {
 public:
  struct Temporary {};

  constexpr Slot() noexcept = default;

  TENURE_INTERNAL_FAST explicit Slot(Word value) noexcept {
    if (value == 0) return;
    std::size_t index = 0;
    if (IsYoung(index)) {
      RegisterYoung(index);
    } else if (index <= ~Word{0} / kWordBytes) {
      PushRecent(address());
    } else {
      Fail(Fault::kMisalignedPointer, this);
    }
    value_ = value;
  }

  /// For a slot that is probably about to be moved from. It does not ask where it lies, so the
  /// compiler can cancel this against `Take`.
  TENURE_INTERNAL_FAST Slot(Temporary, Word value) noexcept : value_(value) {
    if (value != 0) PushRecent(address());
  }

  TENURE_INTERNAL_FAST Slot(const Slot& other) noexcept : Slot(other.value_) {}
  TENURE_INTERNAL_FAST Slot(Slot&& other) noexcept : Slot(other.Take()) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Set takes a value.
  TENURE_INTERNAL_FAST Slot& operator=(const Slot& other) noexcept {
    Set(other.value_);
    return *this;
  }
  // `other` is emptied last, so that the compiler can drop its destructor.
  TENURE_INTERNAL_FAST Slot& operator=(Slot&& other) noexcept {
    const Word value = other.value_;
    const Word old = value_;
    if (value == 0) {
      Take();
    } else if (old == 0 || this != &other) {
      other.Unregister();
      Replace(old, value);
      other.value_ = 0;
    }
    return *this;
  }

  TENURE_INTERNAL_FAST ~Slot() {
    if (value_ != 0) Unregister();
  }

  TENURE_INTERNAL_FAST Word value() const noexcept { return value_; }

  TENURE_INTERNAL_FAST void Set(Word value) noexcept {
    if (value == 0) {
      Take();
    } else {
      Replace(value_, value);
    }
  }

  /// Gives the value, and leaves zero.
  TENURE_INTERNAL_FAST Word Take() noexcept {
    const Word value = value_;
    if (value != 0) Unregister();
    value_ = 0;
    return value;
  }

 private:
  TENURE_INTERNAL_FAST Word address() const noexcept { return reinterpret_cast<Word>(this); }

  TENURE_INTERNAL_FAST void Replace(Word old, Word value) noexcept {
    std::size_t index = 0;
    if (old != 0) {
      heap_state.released = old;
      const auto [base, words] = port::LoadPair(heap_state.base, heap_state.words);
      index = WordsAbove(base, address());
      if (index < words) MarkDirty(index);
    } else if (TENURE_INTERNAL_LIKELY(IsYoung(index))) {
      RegisterYoung(index);
    } else {
      RememberSlot(address());
    }
    value_ = value;
  }

  // Also gives the word's index in the nursery, which is huge if it is misaligned.
  TENURE_INTERNAL_FAST bool IsYoung(std::size_t& index) const noexcept {
    const auto [base, words] = port::LoadPair(heap_state.young_base, heap_state.young_words);
    index = WordsAbove(base, address());
    return index < words;
  }

  TENURE_INTERNAL_FAST static void RegisterYoung(std::size_t index) noexcept {
    heap_state.young_slots[index / kBitsPerUnit] |= BitFor(index);
  }

  TENURE_INTERNAL_FAST void Unregister() noexcept {
    asm volatile("");  // Or GCC works out the address even for a null slot.
    if (TENURE_INTERNAL_LIKELY(*heap_state.recent_top == SlotAddress{address()})) {
      --heap_state.recent_top;
    } else {
      ForgetSlot(address());
    }
  }

  mutable Word value_ = 0;  // The collector rewrites it, also in a const Pointer.
};

/// Lets the library's other types reach the slot in a handle.
struct Access {
  template <typename Handle>
  TENURE_INTERNAL_FAST static auto& SlotOf(Handle& handle) noexcept {
    return handle.slot_;
  }

  template <typename Handle>
  TENURE_INTERNAL_FAST static Handle Wrap(const volatile void* address) noexcept {
    return Handle(Slot::Temporary{}, reinterpret_cast<Word>(address));
  }
};

/// What `Pointer<T>` and `Pointer<T[]>` share.
class PointerBase {
 public:
  TENURE_INTERNAL_FAST explicit operator bool() const noexcept { return slot_.value() != 0; }
  TENURE_INTERNAL_FAST void reset() noexcept { slot_.Take(); }

 protected:
  constexpr PointerBase() noexcept = default;
  TENURE_INTERNAL_FAST explicit PointerBase(Word value) noexcept : slot_(value) {}
  TENURE_INTERNAL_FAST PointerBase(Slot::Temporary tag, Word value) noexcept : slot_(tag, value) {}
  TENURE_INTERNAL_FAST PointerBase(const PointerBase&) noexcept = default;
  TENURE_INTERNAL_FAST PointerBase(PointerBase&&) noexcept = default;
  TENURE_INTERNAL_FAST PointerBase& operator=(const PointerBase&) noexcept = default;
  TENURE_INTERNAL_FAST PointerBase& operator=(PointerBase&&) noexcept = default;
  TENURE_INTERNAL_FAST ~PointerBase() = default;

  Slot slot_;

 private:
  friend Access;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_SLOT_HPP_
