#ifndef TENURE_SRC_GC_REAL_TIME_HOLES_HPP_
#define TENURE_SRC_GC_REAL_TIME_HOLES_HPP_

#include "../memory/arena.hpp"
#include "../memory/budget.hpp"

namespace tenure::internal {

/// A real-time heap's free memory. Every stretch of free granules is one *hole*, on the list for
/// its *class*: its size if it is small, and otherwise the power of two at or below that. So room
/// is found, and neighbours are joined, in constant time. A hole keeps its links in its first two
/// words and, if it has more, its size in the third and the last.
///
/// A request gets a hole of the lowest class that has room. So small objects fill the gaps between
/// each other, and the largest hole is used last.
class Holes {
 public:
  /// Linear in the arena.
  void Rebuild();

  /// Takes a hole of at least `size` granules off its list, or gives an empty range. If only the
  /// request's own class can have one, it looks at no more than `tries`, and counts those down.
  Range Take(std::size_t size, std::size_t& tries);

  /// For free granules between two occupied ones. An empty range is ignored.
  void Add(Granule begin, Granule end);
  void Remove(Granule begin, Granule end);

  /// Vacates these granules, and joins them to the holes on either side.
  void Free(Granule begin, Granule end);

  /// Frees the unmarked granules of [begin, end), as far as the budget allows. Gives how far.
  Granule FreeUnmarked(Granule begin, Granule end, Budget& budget);

  /// About how many free granules lie in holes that are large enough for requests of `size`.
  std::size_t RoomFor(std::size_t size) const;

  /// `lent` is free, but on no list.
  bool IsSound(const Range& lent) const;

 private:
  static constexpr std::size_t kClasses = kBitsPerUnit;  // For 16 MiB.

  Bits filled_ = 0;  // Bit `1 << class` is set while that list has a hole.
  Granule first_[kClasses] = {};
  std::uint32_t totals_[kClasses] = {};
};

inline Holes holes;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_HOLES_HPP_
