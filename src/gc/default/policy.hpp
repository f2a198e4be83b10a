// The default heap's tuning, as pure functions. No choice here affects what a program may rely on.
// Sizes are in granules unless they say otherwise.

#ifndef TENURE_SRC_GC_DEFAULT_POLICY_HPP_
#define TENURE_SRC_GC_DEFAULT_POLICY_HPP_

#include "../memory/bitmap.hpp"

namespace tenure::internal::policy {

// The nursery. A larger one means fewer survivors, but longer pauses, and an object that is held
// there splits more of the free memory.

/// A program's first objects mostly last, and all of a nursery that survives is one pause.
constexpr std::size_t FirstNursery(std::size_t arena) { return arena * 3 / 64; }

/// An object that is held there still leaves three quarters of an empty heap in one piece.
constexpr std::size_t UsualNursery(std::size_t arena) { return arena * 7 / 32; }

/// A young collection has a fixed cost, so it should come at most once in eight requests.
constexpr std::size_t NurseryForRequest(std::size_t arena, std::size_t target, std::size_t size) {
  return Max(target, Min(8 * size, UsualNursery(arena)));
}

/// The usual nursery cannot take eight of these, so they go on into the room below it.
constexpr bool MayOverflow(std::size_t arena, std::size_t size) {
  return 8 * size > UsualNursery(arena);
}

/// Two of these would not fit in the nursery, so each would cost a collection.
constexpr bool IsLarge(std::size_t share, std::size_t size) { return size > share / 2; }

/// Such a request fails if a held object lies in the middle of the free memory.
constexpr bool NeedsLargeBlock(std::size_t arena, std::size_t size) { return size > arena / 8; }

/// Looking further for the end of a run would make the cost of opening one grow with the heap.
inline constexpr std::size_t kLongestRun = 1024;

/// The granules in use, and the old ones among them.
struct Census {
  std::size_t used, old;
};

/// What a young collection found. Only objects whose destructors had to run count as destroyed.
struct YoungOutcome {
  std::size_t allocated, survived, destroyed;
};

/// Whether tracing the survivors costs more than the rest of the collection: its fixed work, and
/// destroying the garbage. That costs about four times as much for each object, in any nursery.
constexpr bool SurvivorsCostMost(std::size_t arena, YoungOutcome young) {
  return young.survived > Max<std::size_t>(arena / 64, 128) + 4 * young.destroyed;
}

/// The nursery passes its usual size only while the survivors cost most. While everything survives,
/// the program may be building something to keep, or its objects may just outlast the nursery, so
/// that grows slowly until a full collection shows which. Tripling at most keeps each pause near
/// the last. It `must_stay_small` unless the last copy showed that survivors move: those that
/// cannot would be scattered over the heap for good.
constexpr std::size_t NextNursery(std::size_t arena, std::size_t target, YoungOutcome young,
                                  bool old_was_garbage, bool must_stay_small) {
  const bool is_building = young.survived > young.allocated - young.allocated / 16;
  if (young.allocated < target / 2) return target;
  const bool is_slow = is_building && !old_was_garbage;
  const bool may_be_large = SurvivorsCostMost(arena, young) && !must_stay_small && !is_slow;
  return Min(may_be_large ? arena : UsualNursery(arena),
             is_slow ? target + target / 4 : 3 * target);
}

/// The free granules to give the nursery. The rest is for direct objects, and for ordering
/// destructors and what those allocate.
constexpr std::size_t NurseryShare(std::size_t target, std::size_t free, bool runs_destructors) {
  return Min(target, free - free / (runs_destructors ? 4 : 16));
}

/// What may be allocated outside the nursery before a collection: half of the room there, or
/// an eighth of the free memory if the nursery has most of it.
constexpr std::size_t DirectAllowance(std::size_t free, std::size_t share) {
  return Max((free - share) / 2, free / 8);
}

// Copying. It must search all RAM, so survivors stay in the nursery until they cost as much.

/// Young collections would come twice as often as they need to.
constexpr bool SurvivorsCrowdNursery(std::size_t room, std::size_t share) {
  return room < share / 2;
}

/// Each survivor in the way of allocation ends a run, which costs about 400 instructions. A copy
/// saves only about a quarter of that, because new survivors soon take the place of the copied
/// ones.
constexpr bool ObstaclesHaveCostACopy(std::size_t obstacles, std::size_t searched_bytes,
                                      std::size_t used) {
  constexpr std::size_t kSavingPerObstacle = 100;
  constexpr std::size_t kSearchCostPerWord = 3;
  constexpr std::size_t kCopyCostPerGranule = 16;
  return obstacles * kSavingPerObstacle >
         searched_bytes / kWordBytes * kSearchCostPerWord + used * kCopyCostPerGranule;
}

/// A full collection has freed nothing in a heap that is nearly full. The newest objects are the
/// likeliest to be held when memory runs out, and after a copy they lie at the far end.
constexpr bool IsFillingUp(std::size_t arena, Census before, std::size_t used) {
  return used >= before.used && used > arena - arena / 8;
}

// Full collections.

/// Old garbage may hold other resources, so it must not wait until memory is short.
inline constexpr std::size_t kMostYoungInARow = 64;

/// What the last full collection found.
struct FullOutcome {
  std::size_t live;
  bool old_was_garbage;
};

constexpr FullOutcome JudgeFull(std::size_t old_before, std::size_t live) {
  return {live, live < old_before / 2};
}

/// Once old garbage may have taken a third of the room, young collections come half as often again
/// as they need, and more survives each. In a crowded heap, though, tracing all that is alive costs
/// more than that, so the garbage may grow to an eighth of it, or to three quarters of the room.
constexpr bool OldCrowdsNursery(std::size_t arena, std::size_t free, bool nursery_is_short,
                                FullOutcome full) {
  const std::size_t room = arena - full.live;
  return nursery_is_short && 3 * free < 2 * room &&
         (free + full.live / 8 < room || 4 * free < room);
}

/// One dead old object can keep many young ones alive, as in a queue. A full collection is then the
/// cheaper kind: it handles each live granule about twice, and passes over the maps.
constexpr bool FullIsCheaper(std::size_t arena, std::size_t survived, FullOutcome full) {
  return full.old_was_garbage && survived > 2 * full.live + arena / 32;
}

/// That belief fades at each full collection, so that a young one is tried again in the end.
constexpr std::size_t Fade(std::size_t survived) { return survived - survived / 16; }

}  // namespace tenure::internal::policy

#endif  // TENURE_SRC_GC_DEFAULT_POLICY_HPP_
