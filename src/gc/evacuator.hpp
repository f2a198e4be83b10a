#ifndef TENURE_SRC_GC_EVACUATOR_HPP_
#define TENURE_SRC_GC_EVACUATOR_HPP_

#include "object.hpp"
#include "worklist.hpp"

namespace tenure::internal {

/// What a copying trace is to do with the young objects that it reaches.
struct Evacuation {
  Range from;      // Those here are copied, unless they must stay. Others become old in place.
  Range room;      // Where the copies may go, from its beginning on.
  Granule newest;  // Those from here on are left young instead, once. `kNowhere` leaves none young.
  std::size_t patience;  // Until so many granules are left young, one that is in use may be again.
};

/// In granules.
struct Survivors {
  std::size_t copied, aged;
  std::size_t settled;  // They became old in `from`, where they lie in the way of later ones.
  bool found_no_room;
};

/// The trace of a young collection. Every survivor ends up marked, as a copy or in place, so the
/// phases after it are those of a full collection. An old slot that refers to an object left young
/// is dirty afterwards, and so is a weak slot that refers to any young object.
class Evacuator {
 public:
  void Run(const Evacuation& plan);

  const Survivors& survivors() const { return survivors_; }

  /// Where the last copy ends.
  Granule room_cursor() const { return cursor_; }

  /// It takes in all the objects that were left young.
  const Range& aged() const { return aged_; }

  /// After the sweep, takes the marks off those objects again.
  void UnmarkAged() const;

  /// Before a full collection, which leaves nothing young.
  void ForgetAged();

 private:
  Batch Reach(AnyWord* slot);
  Bits Copy(Granule start, std::size_t size);
  Bits Keep(Granule start, std::size_t size);
  void RememberIfYoung(const AnyWord* slot, Granule target) const;
  void Follow();
  void FollowAddress(Word address);
  void RecordCopies();
  bool FindRoom(std::size_t size);

  Evacuation plan_{};
  Granule recorded_{}, cursor_{}, limit_{};  // The free stretch that copies are going to.
  Range aged_{};
  Survivors survivors_{};
};

inline Evacuator evacuator;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_EVACUATOR_HPP_
