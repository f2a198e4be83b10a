#ifndef TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_
#define TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_

#include "../memory/object.hpp"
#include "../memory/space.hpp"

namespace tenure::internal {

/// The few large objects without slots that a real-time cycle marks, but leaves young.
///
/// In a stream of buffers some are in flight at every cycle. If those became old, full cycles would
/// be needed again and again, and each buffer pays for only one step. The marker dirties the block
/// of every slot that refers to one of these.
class YoungBuffers {
 public:
  static constexpr std::size_t kSmallest = 2 * kBlockGranules;
  static constexpr std::size_t kLargest = 32 * kBlockGranules;

  /// Whether the cycle that is beginning may leave any young.
  void Allow(bool allowed) { room_ = allowed ? kMost : 0; }

  /// Those that were left young before may be there to stay, so they get only half of the places.
  void Offer(Granule start, std::size_t size) {
    const Object object(start);
    if (count_ >= (object.Has(Object::kSettled) ? room_ / 2 : room_)) return;
    object.header() |= Object::kSettled;
    OfferNew(start, size);
  }

  /// For one that is marked as it is allocated.
  void OfferNew(Granule start, std::size_t size) {
    if (count_ >= room_) return;
    buffers_[count_++] = {start, start + size};
    hull_.Cover(start, start + size);
  }

  /// It takes them all in.
  TENURE_INLINE const Range& hull() const { return hull_; }

  bool Contain(Granule at) const {
    for (std::size_t i = 0; i != count_; ++i) {
      if (buffers_[i].Contains(at)) return true;
    }
    return false;
  }

  /// After the sweep. Gives false if there was none left to unmark.
  bool UnmarkOne() {
    hull_ = {};
    if (count_ == 0) return false;
    const Range& buffer = buffers_[--count_];
    space.MakeYoung(buffer.begin, buffer.end, buffer.size());
    return true;
  }

 private:
  static constexpr std::size_t kMost = 8;

  Range hull_{};
  std::size_t count_ = 0, room_ = 0;
  Range buffers_[kMost] = {};
};

inline YoungBuffers young_buffers;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_
