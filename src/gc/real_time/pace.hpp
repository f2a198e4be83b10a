// How a real-time heap spreads its steps over the allocations, as pure functions. Sizes are in
// granules. `room` is the free memory that lies in holes large enough for the recent requests.

#ifndef TENURE_SRC_GC_REAL_TIME_PACE_HPP_
#define TENURE_SRC_GC_REAL_TIME_PACE_HPP_

#include "../memory/budget.hpp"

namespace tenure::internal::pace {

/// What a step costs outside its budget: the call, the choice of work, and the allocation itself.
inline constexpr Cost kOverhead = 1000;

/// The shortest pause in which every part makes progress.
inline constexpr Cost kShortestPause = kOverhead + kLargestCost + 100;

/// A run is recorded in the allocation after it, so it must not be long.
inline constexpr std::size_t kLongestRun = 32 * kBitsPerUnit;

/// What is left for a step when the request is so large that recording it counts.
constexpr Cost BudgetBeside(Cost budget, std::size_t request) {
  return request > kLongestRun ? budget - Min(budget, request / 8) : budget;
}

/// Opening a run costs about as much as allocating 32 granules in it. But while there are much
/// larger requests, or few large holes, a small request must leave those whole. A reserve of them
/// is for a request that comes without warning, as when a table grows.
inline constexpr std::size_t kLargeHole = 128;
constexpr std::size_t PreferredHole(std::size_t largest, std::size_t room, std::size_t free,
                                    std::size_t in_large_holes, std::size_t arena) {
  const bool has_large_holes = in_large_holes > arena / 16;
  return largest < kLargeHole && has_large_holes && room > free / 2 ? 32 : 0;
}

/// How many holes a request looks at, within the bound.
inline constexpr std::size_t kHoleTries = 24;

/// Objects and elements destroyed in an idle step: 8 at the usual pause of 5,000.
constexpr std::size_t IdleDestructors(Cost budget) { return Max<std::size_t>(budget / 512, 8); }

/// An allocation runs twice that, and twice again when steps already come nearly as often as they
/// can. It runs more only if the cycle would otherwise not end in the `requests` that the room has
/// left: as many as the instructions allow, or what a dead array's `elements` need.
constexpr std::size_t Destructors(Cost budget, bool is_hurried, std::size_t steps_left,
                                  std::size_t elements, std::size_t requests) {
  if (steps_left + 3 > requests / 2) return budget;
  return Max(IdleDestructors(budget) * (is_hurried ? 4 : 2), elements / requests);
}
constexpr bool IsHurried(std::size_t quantum, std::size_t request) { return quantum < 4 * request; }

/// Until a cycle has been counted: the passes over the maps, and a little marking.
constexpr std::size_t FirstGuessOfSteps(std::size_t arena, Cost budget) {
  return 2 + arena / budget;
}

/// The next full cycle must also mark what has become old since the last, at the cost of objects of
/// a few granules.
constexpr std::size_t StepsOfFull(std::size_t last_steps, std::size_t promoted, Cost budget) {
  return last_steps + 32 * promoted / budget;
}

/// Whether most of what was allocated since the last cycle has survived this one.
constexpr bool IsBuilding(std::size_t nursery, std::size_t room, std::size_t growth) {
  return growth > Min(nursery, room / 2) / 4 * 3;
}

/// What may be allocated between cycles, at most. While the program is building they come early, so
/// that none has much more to mark than the last. If the heap shrinks, objects only outlived those.
constexpr std::size_t FirstNursery(std::size_t arena) { return arena / 16; }
constexpr std::size_t NextNursery(std::size_t arena, std::size_t nursery, bool is_building,
                                  bool has_shrunk) {
  if (is_building) return FirstNursery(arena);
  return has_shrunk ? arena : Min(4 * nursery, arena);
}

/// The room at which a cycle begins. A later one frees more, and a fifth is enough to spread its
/// steps out. But a request pays for one step however large it is, so there must be room for one of
/// the largest at every step, and as many again.
constexpr std::size_t Threshold(std::size_t room_after, std::size_t nursery, std::size_t steps,
                                std::size_t largest) {
  const std::size_t requests = 2 * steps;
  if (requests > room_after / largest) return room_after;
  return Max(room_after - Min(nursery, room_after - room_after / 5), requests * largest);
}

/// A young cycle can begin later. It needs room for itself, and for a full one in case it frees
/// nothing, but no spare for that.
constexpr std::size_t StepsToPlanForYoung(std::size_t young_steps, std::size_t full_steps) {
  return Min(young_steps + full_steps / 2 + 1, full_steps);
}

/// What may be allocated before the next step. Most of what is allocated during a cycle outlasts
/// it, so the steps that are expected are spread over only a fifth of the room. If they are not
/// enough, each doubling of their number takes a quarter of what is left, which so never runs out.
/// A step marks more than the program can store meanwhile, even at one object in each granule.
constexpr std::size_t Quantum(std::size_t room, std::size_t largest, std::size_t expected,
                              std::size_t taken, Cost budget) {
  const std::size_t steps = Max(expected, taken / 2);
  return Min((room - Min(room, 2 * largest)) / (5 * steps), budget / 128);
}

/// A cycle that began early should also end before much more is allocated.
constexpr std::size_t LargestQuantum(std::size_t nursery) { return nursery / 32; }

/// A young cycle frees no old garbage, so a full one is due once that may have taken a quarter of
/// the room. What the program has `built` is probably not garbage, and may take half.
constexpr bool HasLostRoom(std::size_t promoted, std::size_t built, std::size_t room_after_full) {
  return promoted > Min(built + room_after_full / 4, room_after_full / 2);
}

/// If a single young cycle loses that much, objects live too long for it, and so many full ones
/// come before the next try.
inline constexpr std::size_t kFullsBeforeRetry = 8;

/// A young cycle must save half of the steps, unless a full one would find nothing more, and must
/// leave a full one the room that it needs.
constexpr bool YoungPays(std::size_t young_steps, std::size_t full_steps, bool is_building,
                         std::size_t largest, std::size_t room) {
  return (is_building || 2 * young_steps <= full_steps) &&
         young_steps + full_steps <= room / largest;
}

/// Whether a cycle would end within the room, if requests of this size pay for its steps. One that
/// would not is put off, perhaps for ever: in a stream of buffers, young cycles leave those young.
constexpr bool WouldFinish(std::size_t steps, std::size_t request, std::size_t room) {
  return steps + 3 <= room / request;
}

/// In such a stream a full cycle comes early, while it is short.
constexpr bool IsWorthFreeing(std::size_t promoted, std::size_t room) {
  return promoted > room / 16;
}

/// A full cycle leaves little for the next young one, so its estimate halves the way to the least.
constexpr std::size_t FadeSteps(std::size_t steps, std::size_t least) {
  return (steps + least) / 2;
}

/// The largest recent request fades at each cycle, so that one does not hurry the heap for ever.
constexpr std::size_t Fade(std::size_t largest) { return largest - largest / 4; }

}  // namespace tenure::internal::pace

#endif  // TENURE_SRC_GC_REAL_TIME_PACE_HPP_
