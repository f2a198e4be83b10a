// The default heap's tuning, as pure functions. No choice here affects what a program may rely on.
// Sizes are in granules unless they say otherwise.

#ifndef TENURE_SRC_GC_DEFAULT_POLICY_HPP_
#define TENURE_SRC_GC_DEFAULT_POLICY_HPP_

#include "../memory/bitmap.hpp"

namespace tenure::internal::policy {

// The default heap's nursery. A larger one means less copying, but longer pauses, and an object
// that is in use there splits more of the free memory.

/// A program's first objects mostly last, and all of a nursery that survives is one pause.
constexpr std::size_t FirstNursery(std::size_t arena) { return arena * 3 / 64; }

/// An object in use there still leaves three quarters of an empty heap in one piece.
constexpr std::size_t UsualNursery(std::size_t arena) { return arena * 7 / 32; }

/// A young collection has a fixed cost, so it should come at most once in eight requests.
constexpr std::size_t NurseryForRequest(std::size_t arena, std::size_t target, std::size_t size) {
  return Max(target, Min(8 * size, UsualNursery(arena)));
}

/// The usual nursery cannot take eight of these, so they go on into the room below it.
constexpr bool MayOverflow(std::size_t arena, std::size_t size) {
  return 8 * size > UsualNursery(arena);
}

/// Two of these would not fit in the nursery, so each would cost a collection and be copied by it.
constexpr bool IsLarge(std::size_t target, std::size_t size) { return size > target / 2; }

/// Such a request fails if an object in use lies in the middle of the free memory.
constexpr bool NeedsLargeBlock(std::size_t arena, std::size_t size) { return size > arena / 8; }

/// Objects that cannot move stay where they were allocated. Once there are this many, they must be
/// packed, by a small nursery that uses every gap between them.
constexpr bool ManyHaveSettled(std::size_t arena, std::size_t settled) {
  return settled > arena / 32;
}

/// A larger nursery would only scatter such survivors further.
constexpr bool SurvivorsSettle(std::size_t settled, std::size_t survived) {
  return 4 * settled > survived;
}

/// Opening a run costs about as much as allocating this many granules in it.
inline constexpr std::size_t kShortestRun = 16;

/// A block with so many old granules is not worth sweeping at each young collection.
inline constexpr std::size_t kDenseBlock = 28;

/// What a young collection found.
struct YoungOutcome {
  std::size_t allocated, survived;
};

/// Tracing this many costs about twice what a young collection does with none.
constexpr std::size_t ManySurvivors(std::size_t arena) { return Max<std::size_t>(arena / 64, 128); }

/// The nursery passes its usual size only while tracing the survivors costs more than the rest of a
/// collection. While everything survives, the program may be building something to keep, or its
/// objects may just outlast the nursery, so that grows slowly until a full collection shows which.
/// Tripling at most keeps each pause near the last.
constexpr std::size_t NextNursery(std::size_t arena, std::size_t target, YoungOutcome young,
                                  bool old_was_garbage, bool must_stay_small) {
  const bool is_building = young.survived > young.allocated - young.allocated / 16;
  if (young.allocated < target / 2) return target;
  const bool is_slow = is_building && !old_was_garbage;
  const bool may_be_large = young.survived > ManySurvivors(arena) && !must_stay_small && !is_slow;
  return Min(may_be_large ? arena : UsualNursery(arena),
             is_slow ? target + target / 4 : 3 * target);
}

/// The free granules to give the nursery. The rest is for as many copies as last time and half as
/// many again, but it is never most of the memory, nor too little for a few large objects.
constexpr std::size_t NurseryShare(std::size_t target, std::size_t free, std::size_t copied) {
  return Min(target, free - Min(Max(copied + copied / 2, free / 16), free / 2));
}

/// The objects that lie in the nursery push its beginning down, until it has this many granules
/// free. That would soon take the place of a large block.
constexpr std::size_t NurseryGoal(std::size_t share, bool needs_large_blocks) {
  return needs_large_blocks ? share / 4 : share;
}

/// How many of the granules that were allocated last have had no time to die, and so stay young for
/// one more collection. A short lifetime is a few times what is alive at once. It is wasted when
/// the survivors would fill the nursery.
constexpr std::size_t AgingZone(YoungOutcome young, std::size_t target, std::size_t free) {
  return young.survived < Min(target, free) ? young.allocated / 8 + 4 * young.survived : 0;
}

/// What has outlived most of a nursery of this length is likely to last. Left young at its low end,
/// it would also keep the nursery from making way for copies.
constexpr std::size_t LongestAgingZone(std::size_t length) { return length * 5 / 8; }

/// An object in use will probably soon be free to move, and if it became old in the nursery it
/// would be in the way until a full collection. But each young one traces those that wait.
constexpr std::size_t Patience(std::size_t share) { return share / 8; }

/// What may be allocated outside the nursery before a collection: half of the room there, which
/// leaves the other half for copies, or an eighth of the free memory if the nursery has most of it.
constexpr std::size_t DirectAllowance(std::size_t free, std::size_t share) {
  return Max((free - share) / 2, free / 8);
}

/// What the last full collection found.
struct FullOutcome {
  std::size_t live;
  bool old_was_garbage;
};

constexpr FullOutcome JudgeFull(std::size_t old_before, std::size_t live) {
  return {live, live < old_before / 2};
}

/// Once old garbage may have taken a third of the nursery, young collections come half as often
/// again as they need, and more survives each.
constexpr bool OldCrowdsNursery(std::size_t arena, std::size_t free, bool nursery_is_short,
                                FullOutcome full) {
  return nursery_is_short && 3 * free < 2 * (arena - full.live);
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
