// How a real-time heap spreads its steps over the allocations, as pure functions. Sizes are in
// granules. `room` is the free memory that lies in holes large enough for the recent requests.

#ifndef TENURE_SRC_GC_PACE_HPP_
#define TENURE_SRC_GC_PACE_HPP_

#include "budget.hpp"

namespace tenure::internal::pace {

/// What a step costs outside its budget: the call, the choice of work, and the allocation itself.
inline constexpr Cost kOverhead = 900;

/// The shortest pause in which every part makes progress.
inline constexpr Cost kShortestPause = kOverhead + kLargestCost + 200;

/// Objects and elements destroyed in one step. An idle step is cheap to repeat, so it runs fewest.
inline constexpr std::size_t kIdleDestructors = 8;
inline constexpr std::size_t kUsualDestructors = 16;
inline constexpr std::size_t kHurriedDestructors = 32;

/// Opening a run costs about as much as allocating this many granules in it.
inline constexpr std::size_t kPreferredHole = 32;

/// How many holes of one class a request looks at, within the bound.
inline constexpr std::size_t kHoleTries = 6;

/// About 1.5% of the heap. A pass of compaction then takes some tens of rounds, at any size.
constexpr std::size_t ReferrerEntries(std::size_t heap_bytes) { return 4 + heap_bytes / 640; }

/// Until a cycle has been counted: three passes over the maps, and a little marking.
constexpr std::size_t FirstGuessOfSteps(std::size_t arena, Cost budget) {
  return 2 + 2 * arena / budget;
}

/// The room at which a cycle begins. Half of what the last one left gives as much to the cycle as
/// to the time between. A request pays for one step however large it is, so there must also be room
/// for one of the largest at every step, and half as many again. `nursery` is the program's option.
constexpr std::size_t Threshold(std::size_t room_after, std::size_t steps, std::size_t largest,
                                std::size_t nursery) {
  const std::size_t for_large =
      steps < room_after / largest ? (steps + steps / 2 + 1) * largest : room_after;
  const std::size_t between = nursery != 0 ? Min(nursery, room_after / 2) : room_after / 2;
  return Max(room_after - between, for_large);
}

/// What may be allocated before the next step. It spreads half of the room over the steps that are
/// expected. If they are not enough, each doubling of their number halves the room, which so never
/// runs out. A step marks more than the program can store meanwhile, at one object in each granule.
constexpr std::size_t Quantum(std::size_t room, std::size_t largest, std::size_t expected,
                              std::size_t taken, Cost budget) {
  const std::size_t steps = Max(expected - Min(taken, expected), taken / 2 + 1);
  return Min((room - Min(room, 2 * largest)) / (2 * steps), budget / 48);
}

/// Steps come at nearly every allocation, so only more work in each can catch up.
constexpr bool IsHurried(std::size_t quantum, std::size_t request) { return quantum < 8 * request; }

/// A young cycle frees no old garbage, so a full one is due once that may have taken a quarter of
/// the free memory, or if it costs little more.
constexpr bool FullIsDue(std::size_t free, std::size_t free_after_full, std::size_t young_steps,
                         std::size_t full_steps) {
  return free < free_after_full - free_after_full / 4 || full_steps <= young_steps + 1;
}

/// The largest recent request fades at each cycle, so that one does not hurry the heap for ever.
constexpr std::size_t Fade(std::size_t largest) { return largest - largest / 4; }

/// Allocation pays for compaction only once it cannot use a good part of the free memory.
constexpr bool IsFragmented(std::size_t room, std::size_t free) { return room < free - free / 3; }

/// Idle steps compact until nearly all of it is in one piece.
constexpr bool IsCompact(std::size_t hole, std::size_t free) { return hole >= free - free / 64; }

}  // namespace tenure::internal::pace

#endif  // TENURE_SRC_GC_PACE_HPP_
