#ifndef TENURE_SRC_GC_DEFAULT_EVACUATOR_HPP_
#define TENURE_SRC_GC_DEFAULT_EVACUATOR_HPP_

#include "../memory/object.hpp"
#include "../trace/worklist.hpp"

namespace tenure::internal {

/// What a copying trace is to do with the young objects that it reaches.
struct Evacuation {
  Range from;  // Those here are copied, unless they must stay. Others become old in place.
  Range room;  // Where the copies may go, from its beginning on.

  /// Those from here on are *aged* instead: left young, once. So is one that must stay. `kNowhere`
  /// leaves none young.
  Granule newest;

  /// Until so many granules are aged, an object that is in use may be aged again.
  std::size_t patience;
};

/// In granules.
struct Survivors {
  std::size_t copied, aged;
  std::size_t settled;  // They became old in `from`, where they lie in the way of later ones.
  bool found_no_room;
};

/// The trace of a young collection. Every survivor ends up marked, as a copy or in place, so the
/// phases after it are those of a full collection. An old slot that refers to an aged object is
/// dirty afterwards, and so is a weak slot that refers to any young one.
class Evacuator {
 public:
  void Open() { first_aged_ = arena.end(); }

  /// The objects in use must have been held.
  void Run(const Evacuation& plan);

  const Survivors& survivors() const { return survivors_; }

  /// Where the last copy ends.
  Granule room_cursor() const { return cursor_; }

  /// Where the lowest aged object begins, or the arena's end.
  Granule first_aged() const { return first_aged_; }

  /// After the sweep, takes the marks off the aged objects again.
  void UnmarkAged() const;

  /// After the sweep of a full collection, which leaves nothing young.
  void ForgetAged();

 private:
  Batch Reach(AnyWord* slot);
  Bits Save(Granule start);
  Bits Copy(Granule start, std::size_t size);
  Bits Keep(Granule start, std::size_t size, bool is_aged);
  void RememberIfYoung(Block block, Granule target) const;
  void Follow();
  void RecordCopies();
  bool FindRoom(std::size_t size);

  Evacuation plan_{};
  Granule recorded_{}, cursor_{}, limit_{};  // The free stretch that copies are going to.
  Granule first_aged_{};
  Granule only_aged_{};  // From here on, every marked object is aged.
  Survivors survivors_{};
};

inline Evacuator evacuator;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DEFAULT_EVACUATOR_HPP_
