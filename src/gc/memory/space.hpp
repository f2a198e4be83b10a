#ifndef TENURE_SRC_GC_MEMORY_SPACE_HPP_
#define TENURE_SRC_GC_MEMORY_SPACE_HPP_

#include "arena.hpp"
#include "tenure/internal/fast_path.hpp"

namespace tenure::internal {

/// Which granules are occupied and which are old, how many of each, and the run: the free granules
/// that inline code bumps through. Counts are in granules.
class Space {
 public:
  void Open();

  /// These lag behind the run until `Record`.
  TENURE_INLINE std::size_t used() const { return used_; }
  TENURE_INLINE std::size_t old() const { return old_; }
  TENURE_INLINE std::size_t free() const { return arena.granules() - used_; }
  std::size_t peak() const { return peak_; }

  /// The free granules at this moment. Any task or handler may ask.
  std::size_t ReadFree() const;

  /// Whether inline code has allocated this granule since the last `Record`.
  TENURE_INLINE bool IsUnrecorded(Granule at) const {
    return Range{recorded_, fast_path.cursor}.Contains(at);
  }
  TENURE_INLINE bool IsOccupied(Granule at) const {
    return at < arena.end() && (IsUnrecorded(at) || arena.occupied().Test(at));
  }

  /// Allocates `size` granules at `begin`, and leaves the rest up to `limit` to inline code.
  void OpenRun(Granule begin, std::size_t size, Granule limit);

  /// Makes the objects of this run old as they are recorded.
  void MakeRunOld() { run_is_old_ = true; }

  /// Brings the maps and the counts up to date with the run.
  void Record();

  /// The same, and sends the next allocation down the slow path. It also publishes `free()`, which
  /// `ReadFree` then gives until this or `OpenRun` is called again.
  void CloseRun();

  /// Only sends the next allocation down the slow path.
  static void EndRun() { fast_path.limit = fast_path.cursor; }

  /// Where the last run stopped. It may be moved while none is open.
  TENURE_INLINE static Granule cursor() { return fast_path.cursor; }
  void MoveCursor(Granule to) { fast_path.cursor = fast_path.limit = recorded_ = to; }

  void Occupy(Granule begin, Granule end);

  /// Leaves so many occupied granules out of the figures, because the collector has only borrowed
  /// them.
  void set_borrowed(std::size_t granules) { borrowed_ = granules; }
  std::size_t borrowed() const { return borrowed_; }

  /// Frees part of one object, or unmarked ones.
  void Vacate(Granule begin, Granule end);

  void MakeOld(Granule begin, Granule end);

  /// Clears these marks, and takes `count` off the old granules.
  TENURE_INLINE void MakeYoung(Granule begin, Granule end, std::size_t count) {
    TENURE_ASSERT(count <= old_);
    old_ -= count;
    arena.marks().Clear(begin, end);
  }

  /// `MakeOld` for granules of one block.
  TENURE_INLINE void MakeOldWithinUnit(Granule begin, std::size_t size) {
    TENURE_ASSERT(arena.marks().NextSet(begin, begin + size) == begin + size);
    arena.marks().UnitOf(begin) |= port::RotateRight(FirstBits(size), Number(begin));
    old_ += size;
  }

  /// Clears these marks. The count is right again once that has been done for the whole arena.
  void ForgetMarks(Granule begin, Granule end) {
    arena.marks().Clear(begin, end);
    old_ = 0;
  }

  /// Frees every unmarked granule of these blocks. The count is right again once none is left.
  void FreeUnmarked(Blocks blocks);

  /// While marks are being forgotten, pass false.
  bool IsSound(bool old_is_counted) const;

 private:
  TENURE_INLINE void Publish(std::size_t reading) {
    *static_cast<volatile std::size_t*>(&reading_) = reading;
  }

  std::size_t used_ = 0, old_ = 0, peak_ = 0, borrowed_ = 0;
  Granule recorded_{};
  bool run_is_old_ = false;

  // For `ReadFree`. While no run is open, `reading_` is twice the answer. While one is, it is an
  // odd serial number, and the answer is `exhausted_at_` less the cursor.
  std::size_t reading_ = 0, serial_ = 0;
  Granule exhausted_at_{};
};

inline Space space;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_SPACE_HPP_
