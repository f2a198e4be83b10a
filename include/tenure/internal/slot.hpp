#ifndef TENURE_INTERNAL_SLOT_HPP_
#define TENURE_INTERNAL_SLOT_HPP_

#include "tenure/internal/fail.hpp"
#include "tenure/internal/fast_path.hpp"

namespace tenure::internal {

// The slow paths of the write barrier. Each takes a slot's address.

/// Files the recent slots in the slot map or the root pages, and empties their stack.
void FileRecentSlots() noexcept;

/// Registers a null slot outside the young window, which is about to be given `value`.
void RememberSlot(Word address, Word value) noexcept;

/// Reports that a guarded slot outside the young window is about to change to `value`.
void ReportOverwrite(Word address, Word value) noexcept;

/// Unregisters a slot, wherever it is filed.
void ForgetSlot(Word address) noexcept;

/// Reports `kNullPointer` for this handle.
[[noreturn, gnu::cold]] void FailNull(const void* handle) noexcept;

TENURE_INTERNAL_FAST void PushRecent(Word address) noexcept {
  if (!TENURE_INTERNAL_LIKELY(fast_path.recent_top < fast_path.recent_end)) FileRecentSlots();
  *++fast_path.recent_top = SlotAddress{address};
}

/// A word that the collector traces and updates. It is registered, in one place, exactly while it
/// is not zero: in the slot map if it lies in the arena, and otherwise as a root.
class Slot {
 public:
  struct Temporary {};

  constexpr Slot() noexcept = default;

  TENURE_INTERNAL_ENTRY explicit Slot(Word value) noexcept {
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

  Slot(const Slot& other) noexcept : Slot(other.value_) {}
  TENURE_INTERNAL_ENTRY Slot(Slot&& other) noexcept : Slot(other.TakeFromAnywhere()) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Set takes a value.
  Slot& operator=(const Slot& other) noexcept {
    Set(other.value_);
    return *this;
  }
  Slot& operator=(Slot&& other) noexcept {
    MoveFrom(other);
    return *this;
  }

  TENURE_INTERNAL_FAST ~Slot() {
    if (value_ != 0) Unregister();
  }

  Word value() const noexcept { return value_; }

  /// The value, after `kNullPointer` if it is zero. It is a reference so that an unoptimised caller
  /// keeps no copy, which would hold the object in place.
  TENURE_INTERNAL_FAST const Word& checked_value() const noexcept {
    if (!TENURE_INTERNAL_LIKELY(value_ != 0)) FailNull(this);
    return value_;
  }

  TENURE_INTERNAL_ENTRY void Set(Word value) noexcept {
    if (value == 0) {
      Take();
    } else {
      Replace(value_, value);
    }
  }

  /// Gives the value, and leaves zero.
  TENURE_INTERNAL_ENTRY Word Take() noexcept {
    const Word value = value_;
    if (value != 0) Unregister();
    value_ = 0;
    return value;
  }

 private:
  Word address() const noexcept { return reinterpret_cast<Word>(this); }

  // `Take`, but as quick for a young field as for a temporary. A new Slot often comes from either.
  TENURE_INTERNAL_FAST Word TakeFromAnywhere() noexcept {
    const Word value = value_;
    if (value != 0 && !PopRecent() && !UnregisterYoung()) ForgetSlot(address());
    value_ = 0;
    return value;
  }

  // `other` is emptied last, so that the compiler can drop its destructor.
  TENURE_INTERNAL_ENTRY void MoveFrom(Slot& other) noexcept {
    const Word value = other.value_;
    const Word old = value_;
    if (value == 0) {
      Take();
    } else if (old == 0 || this != &other) {
      other.Unregister();
      Replace(old, value);
      other.value_ = 0;
    }
  }

  TENURE_INTERNAL_FAST void Replace(Word old, Word value) noexcept {
    std::size_t index = 0;
    if (old != 0) {
      fast_path.released = old;
      const auto [base, bytes] = port::LoadPair(fast_path.guard_base, fast_path.guard_bytes);
      if (address() - base < bytes && !IsYoung(index)) ReportOverwrite(address(), value);
    } else if (TENURE_INTERNAL_LIKELY(IsYoung(index))) {
      RegisterYoung(index);
    } else {
      RememberSlot(address(), value);
    }
    value_ = value;
  }

  // Also gives the word's index in the young window, which is huge if it is misaligned.
  TENURE_INTERNAL_FAST bool IsYoung(std::size_t& index) const noexcept {
    const auto [base, words] = port::LoadPair(fast_path.young_base, fast_path.young_words);
    index = WordsAbove(base, address());
    return index < words;
  }

  TENURE_INTERNAL_FAST static void RegisterYoung(std::size_t index) noexcept {
    fast_path.young_slots[index / kBitsPerUnit] |= BitFor(index);
  }

  // These two give false if the slot is registered somewhere else.
  TENURE_INTERNAL_FAST bool PopRecent() const noexcept {
    asm volatile("");  // Or GCC works out the address even for a null slot.
    if (!TENURE_INTERNAL_LIKELY(*fast_path.recent_top == SlotAddress{address()})) return false;
    --fast_path.recent_top;
    return true;
  }
  TENURE_INTERNAL_FAST bool UnregisterYoung() const noexcept {
    std::size_t index = 0;
    if (!IsYoung(index)) return false;
    Bits& unit = fast_path.young_slots[index / kBitsPerUnit];
    const Bits rest = unit & ~BitFor(index);
    if (rest == unit) return false;
    unit = rest;
    fast_path.released = address();
    return true;
  }

  TENURE_INTERNAL_ENTRY void Unregister() noexcept {
    if (!PopRecent()) ForgetSlot(address());
  }

  mutable Word value_ = 0;  // The collector rewrites it, also in a const Pointer.
};

/// Lets the library's other types reach the slot in a handle.
struct Access {
  template <typename Handle>
  static auto& SlotOf(Handle& handle) noexcept {
    return handle.slot_;
  }

  template <typename Handle>
  TENURE_INTERNAL_FAST static Handle WrapInline(const volatile void* address) noexcept {
    return Handle(Slot::Temporary{}, reinterpret_cast<Word>(address));
  }

  template <typename Handle>
  inline static Handle Wrap(const volatile void* address) noexcept {
    return WrapInline<Handle>(address);
  }
};

/// What `Pointer<T>` and `Pointer<T[]>` share.
class PointerBase {
 public:
  TENURE_INTERNAL_FAST explicit operator bool() const noexcept { return slot_.value() != 0; }
  void reset() noexcept { slot_.Take(); }

 protected:
  constexpr PointerBase() noexcept = default;
  explicit PointerBase(Word value) noexcept : slot_(value) {}
  TENURE_INTERNAL_FAST PointerBase(Slot::Temporary tag, Word value) noexcept : slot_(tag, value) {}
  PointerBase(const PointerBase&) noexcept = default;
  PointerBase(PointerBase&&) noexcept = default;
  PointerBase& operator=(const PointerBase&) noexcept = default;
  PointerBase& operator=(PointerBase&&) noexcept = default;
  TENURE_INTERNAL_FAST ~PointerBase() = default;

  Slot slot_;

 private:
  friend Access;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_SLOT_HPP_
