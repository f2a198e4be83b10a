#ifndef TENURE_INTERNAL_SLOT_HPP_
#define TENURE_INTERNAL_SLOT_HPP_

#include "tenure/internal/fail.hpp"
#include "tenure/internal/fast_path.hpp"
#include "tenure/internal/probe.hpp"

namespace tenure::internal {

// The write barrier: every change to a slot but the collector's is one of these calls. Each costs a
// few instructions for a local or a field, and checks that the caller may use the heap.

/// Constructs a slot, from a value or by emptying another slot.
void EnterSlot(Word* slot, Word value) noexcept;
void EnterMovedSlot(Word* slot, Word* from) noexcept;

/// Assigns to a slot, likewise.
void StoreSlot(Word* slot, Word value) noexcept;
void MoveSlot(Word* slot, Word* from) noexcept;

/// Makes a slot null and unregistered, so that its memory can be used for anything.
void LeaveSlot(Word* slot) noexcept;

/// The same for a slot's destructor, except in the object that the collector is destroying. There
/// the slot keeps its value, because a child's destructor runs later and may read its parent.
void EndSlot(Word* slot) noexcept;

/// Reports `kNullPointer` for this handle.
[[noreturn, gnu::cold]] void FailNull(const void* handle) noexcept;

/// A word that the collector traces and updates. It is registered while it is not zero: in the slot
/// map if it lies in the arena, and otherwise as a root.
///
/// A slot that has been stolen from is zero but may still be registered, which makes moving a
/// `Pointer` cheap. Such a slot must end with `Take`, `Clear` or `End`.
class Slot {
 public:
  struct Temporary {};
  struct Stealing {};

  constexpr Slot() noexcept : value_(0) {}
  TENURE_INTERNAL_FAST explicit Slot(Word value) noexcept { EnterSlot(&value_, value); }
  TENURE_INTERNAL_FAST Slot(Temporary, Word value) noexcept : Slot(value) {}
  TENURE_INTERNAL_FAST Slot(Stealing, Slot& other) noexcept {
    EnterMovedSlot(&value_, &other.value_);
  }

  TENURE_INTERNAL_FAST Slot(const Slot& other) noexcept : Slot(other.value_) {}
  Slot(Slot&& other) noexcept : Slot(other.Take()) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Set takes a value.
  TENURE_INTERNAL_FAST Slot& operator=(const Slot& other) noexcept {
    Set(other.value_);
    return *this;
  }
  Slot& operator=(Slot&& other) noexcept {
    Set(other.Take());
    return *this;
  }

  TENURE_INTERNAL_FAST ~Slot() {
    if (!IsProbing() && value_ != 0) EndSlot(&value_);
  }

  Word value() const noexcept { return value_; }

  /// The value, after `kNullPointer` if it is zero. It is a reference so that an unoptimised caller
  /// keeps no copy, which would hold the object in place.
  TENURE_INTERNAL_FAST const Word& checked_value() const noexcept {
    if (TENURE_INTERNAL_UNLIKELY(value_ == 0)) FailNull(this);
    return value_;
  }

  void Set(Word value) noexcept { StoreSlot(&value_, value); }
  TENURE_INTERNAL_FAST void Steal(Slot& other) noexcept { MoveSlot(&value_, &other.value_); }

  /// Gives the value, and leaves the slot zero and unregistered.
  Word Take() noexcept {
    const Word value = value_;
    Clear();
    return value;
  }
  TENURE_INTERNAL_FAST void Clear() noexcept {
    LeaveSlot(&value_);
    if (value_ != 0) __builtin_unreachable();
  }

  /// Takes the place of the destructor, for a slot that may have been stolen from.
  TENURE_INTERNAL_FAST void End() noexcept {
    if (!IsProbing()) EndSlot(&value_);
  }

 private:
  mutable Word value_;  // The collector rewrites it, also in a const Pointer.
};

/// Moves slots to memory that has none and does not overlap them, and leaves the originals as
/// `Take` would. Between collected objects that costs a few instructions each.
void RelocateSlots(Slot* to, Slot* from, std::size_t count) noexcept;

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
  TENURE_INTERNAL_FAST void reset() noexcept { slot_.Set(0); }

 protected:
  constexpr PointerBase() noexcept : slot_() {}
  explicit PointerBase(Word value) noexcept : slot_(value) {}
  TENURE_INTERNAL_FAST PointerBase(Slot::Temporary tag, Word value) noexcept : slot_(tag, value) {}
  TENURE_INTERNAL_FAST PointerBase(const PointerBase& other) noexcept : slot_(other.slot_) {}
  TENURE_INTERNAL_FAST PointerBase(PointerBase&& other) noexcept
      : slot_(Slot::Stealing{}, other.slot_) {}
  TENURE_INTERNAL_FAST PointerBase& operator=(const PointerBase& other) noexcept {
    slot_ = other.slot_;
    return *this;
  }
  TENURE_INTERNAL_FAST PointerBase& operator=(PointerBase&& other) noexcept {
    slot_.Steal(other.slot_);
    return *this;
  }
  TENURE_INTERNAL_FAST ~PointerBase() { slot_.End(); }

  /// Cheaper than three moves.
  void Swap(PointerBase& other) noexcept {
    const Word value = slot_.value();
    slot_.Set(other.slot_.value());
    other.slot_.Set(value);
  }

  union {
    Slot slot_;  // In a union, so that its own destructor does not follow `End`.
  };

 private:
  friend Access;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_SLOT_HPP_
