#ifndef TENURE_SRC_GC_DESTRUCTORS_RAW_TARGETS_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_RAW_TARGETS_HPP_

#include "../memory/block_list.hpp"
#include "../memory/budget.hpp"

namespace tenure::internal {

/// Finds the dead objects that the doomed ones have raw pointers to. A child's destructor may use
/// its `parent`, as it could under `shared_ptr`, so a parent that is quiet, or that an earlier
/// round has destroyed, must not be freed before that has run.
class RawTargets {
 public:
  /// Every doomed object is marked, and its block is pending.
  void Begin();
  TENURE_INLINE bool is_done() const {
    return next_ == end_ && starts_ == 0 && block_ == BlockList::kEnd;
  }

  /// Looks a little further, for at most `cost::kRawSearch`. Gives an unmarked object's start, or
  /// `kNowhere`.
  Granule Next(Budget& budget);

 private:
  BlockList::Position block_{};  // The next pending block.
  Granule first_{};
  Bits starts_ = 0;  // Those that are left of the block that begins at `first_`.
  const Word *next_ = nullptr, *end_ = nullptr;  // The words that are left of an object.
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_RAW_TARGETS_HPP_
