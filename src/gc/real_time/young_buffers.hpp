#ifndef TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_
#define TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_

#include "../memory/object.hpp"
#include "../memory/space.hpp"

namespace tenure::internal {

/// The few stretches of objects that a real-time cycle marks, but leaves young. If they became old,
/// only a full cycle could free them.
///
/// Some are large objects without slots. In a stream of those, a few are in flight at every cycle.
/// The marker dirties the block of every slot that refers to one. The others are runs that were
/// allocated marked, ahead of the sweep. The barrier has dirtied the blocks that refer to those.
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
    Add({start, start + size});
  }

  /// For a run that was marked as it was allocated. `may_grow` says that its hole is large, so that
  /// more are likely to join it.
  void OfferRun(const Range& run, bool may_grow) {
    if (run.size() > kLongest) return;
    for (std::size_t i = 0; i != count_; ++i) {
      if (buffers_[i].end != run.begin || run.end - buffers_[i].begin > kLongest) continue;
      buffers_[i].end = run.end;
      return;
    }
    if (may_grow && count_ < room_) Add(run);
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
  static constexpr std::size_t kLongest = 4 * kLargest;  // What `UnmarkOne` has time for.

  void Add(const Range& range) {
    buffers_[count_++] = range;
    hull_.Cover(range.begin, range.end);
  }

  Range hull_{};
  std::size_t count_ = 0, room_ = 0;
  Range buffers_[kMost] = {};
};

inline YoungBuffers young_buffers;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_YOUNG_BUFFERS_HPP_
