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

/// A run is recorded in the allocation after it, so it must not be long.
inline constexpr std::size_t kLongestRun = 32 * kBitsPerUnit;

/// What is left for a step when the request is so large that recording it counts.
constexpr Cost BudgetBeside(Cost budget, std::size_t request) {
  return request > kLongestRun ? budget - Min(budget, request / 8) : budget;
}

/// Opening a run costs about as much as allocating 32 granules in it. But while there are much
/// larger requests, or few large holes, a small request must leave those whole.
constexpr std::size_t PreferredHole(std::size_t largest, std::size_t room, std::size_t free) {
  return largest < 128 && room > free - free / 4 ? 32 : 0;
}

/// How many holes of one class a request looks at, within the bound.
inline constexpr std::size_t kHoleTries = 6;

/// About 1.5% of the heap. A pass of compaction then takes some tens of rounds, at any size.
constexpr std::size_t ReferrerEntries(std::size_t heap_bytes) { return 4 + heap_bytes / 640; }

/// Objects and elements destroyed in an idle step: 8 at the usual pause of 5,000.
constexpr std::size_t IdleDestructors(Cost budget) { return Max<std::size_t>(budget / 512, 8); }

/// An allocation runs twice that, and twice again when steps already come nearly as often as they
/// can. It runs more only to finish a dead array's `elements` before the room runs out.
constexpr std::size_t Destructors(Cost budget, std::size_t quantum, std::size_t request,
                                  std::size_t elements, std::size_t largest, std::size_t room) {
  const std::size_t usual = IdleDestructors(budget) * (quantum < 8 * request ? 4 : 2);
  return Max(usual, elements / ((room - room / 8) / largest + 1));
}

/// Until a cycle has been counted: the passes over the maps, and a little marking.
constexpr std::size_t FirstGuessOfSteps(std::size_t arena, Cost budget) {
  return 2 + arena / budget;
}

/// The next full cycle must also mark what has become old since the last, at the cost of objects of
/// a few granules.
constexpr std::size_t StepsOfFull(std::size_t last_steps, std::size_t promoted, Cost budget) {
  return last_steps + 32 * promoted / budget;
}

/// What may be allocated between cycles, at most. While most of it survives the cycles come early,
/// so that none has much more to mark than the last.
constexpr std::size_t FirstNursery(std::size_t arena) { return arena / 16; }
constexpr std::size_t NextNursery(std::size_t arena, std::size_t nursery, std::size_t room,
                                  std::size_t growth) {
  const bool is_building = growth > Min(nursery, room / 2) / 4 * 3;
  return is_building ? FirstNursery(arena) : Min(4 * nursery, arena);
}

/// The room at which a cycle begins. A later one frees more, and a fifth is enough to spread its
/// steps out. But a request pays for one step however large it is, so there must be room for one of
/// the largest at every step, and half as many again.
constexpr std::size_t Threshold(std::size_t room_after, std::size_t nursery, std::size_t steps,
                                std::size_t largest) {
  const std::size_t requests = steps + steps / 2 + 1;
  if (requests > room_after / largest) return room_after;
  return Max(room_after - Min(nursery, room_after - room_after / 5), requests * largest);
}

/// What may be allocated before the next step. Most of what is allocated during a cycle outlasts
/// it, so the steps that are expected are spread over only a sixth of the room. If they are not
/// enough, each doubling of their number takes a fifth of what is left, which so never runs out. A
/// step marks more than the program can store meanwhile, even at one object in each granule.
constexpr std::size_t Quantum(std::size_t room, std::size_t largest, std::size_t expected,
                              std::size_t taken, Cost budget) {
  const std::size_t steps = Max(expected, taken / 2);
  return Min((room - Min(room, 2 * largest)) / (6 * steps), budget / 128);
}

/// A young cycle frees no old garbage, so a full one is due once that has taken a quarter of the
/// room.
constexpr bool HasLostRoom(std::size_t room, std::size_t room_after_full) {
  return room < room_after_full - room_after_full / 4;
}

/// If a single young cycle loses that much, objects live too long for it, and so many full ones
/// come before the next try.
inline constexpr std::size_t kFullsBeforeRetry = 8;

/// A young cycle must take under half of the steps, and leave a full one the room that it needs.
constexpr bool YoungPays(std::size_t young_steps, std::size_t full_steps, std::size_t largest,
                         std::size_t room) {
  return 2 * young_steps <= full_steps && young_steps + full_steps <= room / largest;
}

/// In a stream of buffers, which young cycles leave young, a long cycle would be a certain overrun.
constexpr bool OnlyYoungFits(std::size_t young_steps, std::size_t full_steps, std::size_t request,
                             std::size_t room) {
  return young_steps <= room / request && room / request < full_steps;
}

/// The largest recent request fades at each cycle, so that one does not hurry the heap for ever.
constexpr std::size_t Fade(std::size_t largest) { return largest - largest / 4; }

/// Moving an object costs as much as marking ten. So allocation pays for it only once it cannot use
/// most of the free memory, or a good part that a cycle may need.
constexpr bool IsFragmented(std::size_t room, std::size_t free, std::size_t steps,
                            std::size_t largest) {
  return room < free / 3 || (room < free - free / 3 && room / largest < 2 * steps);
}

/// Just after a cycle there is no garbage, so compaction may then have a quarter of the room.
constexpr std::size_t ShareOfCompaction(std::size_t room_after) { return room_after / 4; }

/// Idle steps compact until nearly all of it is in one piece.
constexpr bool IsCompact(std::size_t hole, std::size_t free) { return hole >= free - free / 64; }

}  // namespace tenure::internal::pace

#endif  // TENURE_SRC_GC_PACE_HPP_
