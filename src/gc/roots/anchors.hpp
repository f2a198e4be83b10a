#ifndef TENURE_SRC_GC_ROOTS_ANCHORS_HPP_
#define TENURE_SRC_GC_ROOTS_ANCHORS_HPP_

#include "../memory/arena.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {

/// The anchors that the program sets out of line. Pins keep their targets alive and in place, and
/// holds only in place.
class Anchors {
 public:
  TENURE_INLINE const Anchor* pins() const { return pins_; }
  TENURE_INLINE const Anchor* holds() const { return holds_; }

  /// One walk may let the program run between its anchors. It meets each that is set throughout.
  void BeginWalk(const Anchor* list) { walk_ = list; }
  TENURE_INLINE const Anchor* walk() const { return walk_; }
  TENURE_INLINE const Anchor* Walk() {
    const Anchor* const anchor = walk_;
    if (anchor != nullptr) walk_ = anchor->next();
    return anchor;
  }

  /// Releases the pins, holds and iterators that lie in [begin, end).
  void Forget(Word begin, Word end);

 private:
  friend void SetPin(Anchor& pin, Word target) noexcept;
  friend void SetHold(Anchor& hold, Word target) noexcept;

  void Set(Anchor& anchor, Word target, Anchor*& list);
  void Forget(Anchor*& list, Word begin, Word end);

  Anchor *pins_ = nullptr, *holds_ = nullptr;
  const Anchor* walk_ = nullptr;
};

inline Anchors anchors;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_ANCHORS_HPP_
