#ifndef TENURE_SRC_GC_ROOTS_BARRIER_HPP_
#define TENURE_SRC_GC_ROOTS_BARRIER_HPP_

#include "tenure/internal/anchor.hpp"
#include "tenure/internal/slot.hpp"
#include "window.hpp"

namespace tenure::internal {

/// A phase that lets the program run before it has finished, and so must hear what changes.
struct Observer {
  /// A slot has been given a value. Stores in the window are not heard.
  void (*stored)(Word slot, Word value);
  void (*anchored)(const Anchor& anchor);

  // An observer need not have these two.
  void (*filed)(const RootPage& page);  // These slots have left the window.
  void (*dropped)(Word value);  // A root, a pin or a live object's field has lost this value.
};

/// The write barrier's general path, and the decision of when the quick ones may stand in for it.
///
/// A slot is registered in one place: in the slot map if it lies in the arena, in the window if
/// that covers it, and otherwise in the root table. The quick paths for fields and for moves do not
/// check the caller's task, or note a change. So they are open only in a program without tasks, and
/// once a change has been noted. An observer shuts the path for fields.
class Barrier {
 public:
  /// Whether the caller may change slots. It costs a few instructions if the last caller was the
  /// same.
  TENURE_INLINE bool AdmitsCaller() {
    const bool is_known = AddressOf(__builtin_dwarf_cfa()) - stack_low_ < stack_bytes_;
    return !port::InInterrupt() && (TENURE_INTERNAL_LIKELY(is_known) || AdmitAfresh());
  }

  /// The base of the stack that last changed a slot.
  Word stack_base() const { return stack_base_; }

  /// Makes the next change to a slot check its caller in full.
  void Shut();

  /// The same, and empties the window, so that every root is in the table.
  void FileAll();

  /// Keeps the window from growing until it is released, so that a phase can empty it in steps.
  void BarWindow() {
    window_is_barred_ = true;
    Shut();
  }
  void ReleaseWindow() { window_is_barred_ = false; }

  /// Tells `observer` of every store and anchor from now on. Null stops that.
  void SetObserver(const Observer* observer) {
    observer_ = observer;
    Shut();
  }
  TENURE_INLINE const Observer* observer() const { return observer_; }

  /// The slots among the 32 words from this one on, a root page's first or a granule's, that are
  /// not in the window.
  static Bits FiledFrom(Word address);

  /// A handler may ask this at any moment.
  static bool IsRegistered(Word address);

  /// Whether there may be new garbage: a reference was dropped, or an object allocated.
  bool HasChanged() const { return has_changed_ || window.HasChanged(); }
  TENURE_INLINE void NoteChange() {
    if (!has_changed_) stack_bytes_ = 0;  // So that the next slow store opens the gate.
    has_changed_ = true;
  }
  void NoteDrop(Word value);
  void ForgetChanges();

  bool IsSound() const;

 private:
  /// Gives any slot any value, after checking the caller. Zero unregisters it.
  friend void SetSlowly(Word* slot, Word value) noexcept;

  bool AdmitAfresh();
  void OpenGate() const;
  void SetRoot(Word* slot, Word value);
  void Cover(Word page);
  Bits File(Window::End end);

  // The stack that last had the heap, from the deepest point at which it came here.
  Word stack_low_ = 0, stack_base_ = 0;
  std::size_t stack_bytes_ = 0;  // Zero while the gate is shut.

  const Observer* observer_ = nullptr;
  bool has_changed_ = false, window_is_barred_ = false;
};

inline Barrier barrier;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_BARRIER_HPP_
