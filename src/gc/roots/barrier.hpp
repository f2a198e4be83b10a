#ifndef TENURE_SRC_GC_ROOTS_BARRIER_HPP_
#define TENURE_SRC_GC_ROOTS_BARRIER_HPP_

#include "../memory/arena.hpp"
#include "../memory/budget.hpp"
#include "tenure/internal/anchor.hpp"
#include "tenure/internal/slot.hpp"

namespace tenure::internal {

/// A phase that lets the program run before it has finished, and so must hear what changes.
struct Observer {
  void (*stored)(Word slot, Word value);
  void (*anchored)(const Anchor& anchor);
};

/// The write barrier's slow paths, and the words that decide which stores take them.
///
/// A slot that is not null is registered in one place. It is *recent*, on a short stack that inline
/// code pushes and pops without asking where the slot lies, or it is *filed*, in the slot map or
/// the root table. Filing a slot counts as a store to it.
class Barrier {
 public:
  static constexpr std::size_t kRecentSlots = 16;

  void Open(Storage& storage);

  /// Lets inline code register the slots in [begin, end), where nothing is old.
  void SetYoungWindow(Granule begin, Granule end);
  static void CloseYoungWindow() { fast_path.young_words = 0; }
  static bool IsInYoungWindow(Granule at) {
    return WordsAbove(fast_path.young_base, AddressOf(arena.At(FirstWord(at) + 1))) <
           fast_path.young_words;
  }

  /// Tells `observer` of every store and anchor from now on. Null stops that.
  void SetObserver(const Observer* observer);
  TENURE_INLINE const Observer* observer() const { return observer_; }

  /// Calls `check` before nearly every change to a slot. Null stops that.
  void SetCheck(void (*check)());
  bool is_checked() const { return check_ != nullptr; }

  /// Stops both. It also sets the barrier to work, once the arena is open.
  void Unwatch();

  TENURE_INLINE static bool has_recent() { return *fast_path.recent_top != SlotAddress{}; }
  TENURE_INLINE bool is_full() const {
    return fast_path.recent_top == recent_bottom_ + kRecentSlots;
  }
  static void FileAll() noexcept;

  /// Files one, if the budget allows that. The observer must have little to do about it.
  bool FileNewest(Budget& budget);

  /// The filed slots among the 32 words from this one on: a root page's first, or a granule's.
  static Bits FiledFrom(Word address);
  static bool IsFiled(Word address);
  static bool IsRecent(Word address);

  /// Whether there may be new garbage: a reference was dropped, or an object allocated.
  TENURE_INLINE static bool has_changed() { return fast_path.released != 0; }
  TENURE_INLINE static void NoteChange() { fast_path.released = 1; }
  TENURE_INLINE static void ForgetChanges() { fast_path.released = 0; }

  bool IsSound() const;

 private:
  friend void FileRecentSlots() noexcept;
  friend void RememberSlot(Word address, Word value) noexcept;
  friend void ReportOverwrite(Word address, Word value) noexcept;
  friend void ForgetSlot(Word address) noexcept;

  void FileNewest();
  void Configure();
  TENURE_INLINE static bool is_watched() { return fast_path.guard_base == 0; }

  // The slow paths while there is an observer or a check.
  static void Watch(Word address, Word value);
  static void FileSome() noexcept;

  // What those four do. They are exchanged, so that a program which never watches links none of it.
  void (*file_)() noexcept = nullptr;
  void (*remember_)(Word address, Word value) noexcept = nullptr;
  void (*overwrite_)(Word address, Word value) noexcept = nullptr;
  void (*forget_)(Word address) noexcept = nullptr;

  const Observer* observer_ = nullptr;
  void (*check_)() = nullptr;
  SlotAddress* recent_bottom_ = nullptr;  // It holds zero, which is no slot's address.
};

inline Barrier barrier;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_BARRIER_HPP_
