#ifndef TENURE_SRC_GC_ROOTS_ANCHORS_HPP_
#define TENURE_SRC_GC_ROOTS_ANCHORS_HPP_

#include "../memory/arena.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {

/// The list of the pins that are set.
class Anchors {
 public:
  TENURE_INLINE const Anchor* pins() const { return pins_; }

  /// One walk may let the program run between its anchors. It meets each that is set throughout.
  void BeginWalk() { walk_ = pins_; }
  TENURE_INLINE const Anchor* walk() const { return walk_; }
  TENURE_INLINE const Anchor* Walk() {
    const Anchor* const anchor = walk_;
    if (anchor != nullptr) walk_ = anchor->next();
    return anchor;
  }

  /// Releases the pins that lie in [begin, end).
  void Forget(Word begin, Word end);

 private:
  friend void SetPin(Anchor& pin, Word target) noexcept;

  Anchor* pins_ = nullptr;
  const Anchor* walk_ = nullptr;
};

inline Anchors anchors;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_ANCHORS_HPP_
