#ifndef TENURE_INTERNAL_ANCHOR_HPP_
#define TENURE_INTERNAL_ANCHOR_HPP_

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// The list node in a `Pin`, which keeps its target alive and in place wherever the node is stored.
/// An object that contains a linked one stays too, because the neighbours point into it.
class Anchor {
 public:
  constexpr Anchor() noexcept = default;
  Anchor(const Anchor&) = delete;
  Anchor& operator=(const Anchor&) = delete;

  Word target() const noexcept { return target_; }
  Anchor* next() const noexcept { return next_; }

  /// Joins `list`, or with a target of zero, leaves it.
  void Set(Anchor*& list, Word target) noexcept {
    Unlink();
    target_ = target;
    if (target == 0) return;
    next_ = list;
    link_ = &list;
    if (next_ != nullptr) next_->link_ = &next_;
    list = this;
  }

 private:
  void Unlink() noexcept {
    if (target_ == 0) return;
    *link_ = next_;
    if (next_ != nullptr) next_->link_ = link_;
  }

  Word target_ = 0;
  Anchor* next_ = nullptr;
  Anchor** link_ = nullptr;  // What points to this node.
};

/// Points an anchor at `target`, or at nothing.
void SetPin(Anchor& pin, Word target) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ANCHOR_HPP_
