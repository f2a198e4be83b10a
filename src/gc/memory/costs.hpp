// What each piece of a real-time step costs, in instructions of an optimised Thumb-2 build.
//
// Each is an upper bound for GCC and clang. tests/firmware/gc/costs/charges_test.cpp compares what
// every step charges with what it really takes. A cost that is too high only makes steps short.

#ifndef TENURE_SRC_GC_MEMORY_COSTS_HPP_
#define TENURE_SRC_GC_MEMORY_COSTS_HPP_

#include <cstddef>

#include "../../port/speed.hpp"

namespace tenure::internal {

using Cost = std::size_t;

namespace cost {

/// What finding the next bit of a map adds, on a core that has no instruction for it.
inline constexpr Cost kBit = port::kFindBitCost;

// Around a step.

/// All that an allocation does outside its step's budget: the call, the pacer, finding a hole and
/// recording the last run. It includes `kOverdraft`.
inline constexpr Cost kOutsideBudget = 1100;
/// How far a step may exceed its charges, by entering and leaving the phases.
inline constexpr Cost kOverdraft = 150;
/// No part asks for more than this at once, so a step that has this much makes progress.
inline constexpr Cost kLargest = 1400 + 24 * kBit;
/// What a request of half a kilobyte or more adds, by its longer search among the holes.
inline constexpr Cost kLargeRequest = 100 + 10 * kBit;
/// What a table of roots that is nearly full adds: beginning a cycle, and storing the new object.
inline constexpr Cost kShortOfRoots = 400;
/// Recording a new object in the maps, for each block.
inline constexpr Cost kRecordBlock = 4;
/// Calling the loop that skips the blocks in which a pass has nothing to do.
inline constexpr Cost kBeginSkip = 24;
/// Each block that it skips.
inline constexpr Cost kSkipBlock = 9 + kBit / 8;

// The cycle.

inline constexpr Cost kBeginStep = 80;      // Finding the phase, or shrinking the root table.
inline constexpr Cost kChangePhase = 100;   // Setting up the next one.
inline constexpr Cost kUnmarkBlock = 3;     // Clearing a block's marks before a full cycle.
inline constexpr Cost kUnmarkBuffer = 300;  // Making the longest young buffer young again.

// The worklist.

inline constexpr Cost kRefill = 90;         // Taking the next block or root page.
inline constexpr Cost kPopBatch = 16;       // Going back to slots that were put aside.
inline constexpr Cost kRecheckBatch = 50;   // Asking which of them still exist, after a pause.
inline constexpr Cost kPostponeBatch = 45;  // Listing their blocks, when the stack is full.

// Marking.

inline constexpr Cost kBeginFollow = 50;    // Entering the loop over slots.
inline constexpr Cost kSlot = 37 + kBit;    // Testing the mark of a slot's object.
inline constexpr Cost kRememberSlot = 110;  // Dirtying the block of a slot to a young buffer.
inline constexpr Cost kRememberWeak = 45;   // The same for a weak slot, with no buffers to search.
inline constexpr Cost kMarkInUnit = 66;     // An object that one unit of the slot map covers.
inline constexpr Cost kMarkAcrossUnits = 112;       // One of up to 128 bytes that lies in two.
inline constexpr Cost kMarkUpTo512Bytes = 210;      // Any other below that size.
inline constexpr Cost kMarkUpTo8KiB = 260;          // A larger one, apart from its blocks:
inline constexpr Cost kScanBlock = 11;              // each is marked and searched for slots,
inline constexpr Cost kPostponeBlock = 14;          // and listed if there are any.
inline constexpr Cost kMarkPiece = 150;             // One block of a still larger object.
inline constexpr Cost kSpread = 60;                 // Looking for its next piece on both sides.
inline constexpr Cost kMarkPlainBlocks = 700;       // Up to 16 of its blocks that have no slots.
inline constexpr Cost kFilePage = 900 + 36 * kBit;  // Filing a page of 32 locals.
inline constexpr Cost kUse = 110;       // Checking an unfinished `->`, and passing it again later.
inline constexpr Cost kBookmark = 100;  // Placing or removing a bookmark among those.
inline constexpr Cost kEndMarking = 250;  // Summarising the uses, and removing the observer.

// Freeing.

inline constexpr Cost kFreeBegin = 30;             // Finding that the next block has nothing dead.
inline constexpr Cost kFreeHole = 270 + 5 * kBit;  // Joining dead objects to the holes beside them.
inline constexpr Cost kFreeSearch = 70;            // Finding their end, if it is in a later block,
inline constexpr Cost kFreeBlock = 16;             // and each block on the way.

// Weak slots.

inline constexpr Cost kWeakBatch = 160;       // Half a block, or a root page and its removal.
inline constexpr Cost kWeakSlot = 26 + kBit;  // Any slot there.

// The sweep's passes over dead objects.

inline constexpr Cost kSeekBlock = 62 + 2 * kBit;  // Entering a block in which some begin.
inline constexpr Cost kSeekObject = 10 + kBit;     // Comparing a header with the last.
inline constexpr Cost kProbeType = 28 - kBit / 2;  // Asking whether another type is loud.
inline constexpr Cost kNullBlock = 48 + 2 * kBit;  // Clearing the dead starts of a block.
inline constexpr Cost kNullUnit = 45;        // Finding the dead slots of a unit that has slots.
inline constexpr Cost kNullSlot = 7 + kBit;  // Nulling one.

// Ordering and running destructors.

inline constexpr Cost kClearFlag = 14 + kBit;       // Testing or clearing a dead object's flag.
inline constexpr Cost kStartOrder = 100 + kBit;     // Beginning a search at a loud object.
inline constexpr Cost kOrderStep = 300 + 2 * kBit;  // Following a slot, or finishing an object,
inline constexpr Cost kOrderBlock = 12;             // and each block that is searched or marked.
inline constexpr Cost kGlanceGranule = 24;          // Looking for raw pointers in a short one,
inline constexpr std::size_t kMostGranulesGlancedAt = 5;  // of up to this size.
inline constexpr Cost kLargestOrderStep = kOrderStep + kMostGranulesGlancedAt * kGlanceGranule;
inline constexpr Cost kClimb = 70;          // Each object on the way up to a container's owner.
inline constexpr Cost kPushOrder = 30;      // Listing a loud object, or taking it off.
inline constexpr Cost kBorrowChunk = 900;   // Extending that list. Returning costs half.
inline constexpr Cost kHoldReserve = 1300;  // Looking for room twice, and making a root.
inline constexpr Cost kRawSearch = 400;     // Searching a block for raw pointers.
inline constexpr Cost kUndoomBlock = 60;    // Taking the next block of doomed objects.
inline constexpr Cost kUndoomObject = 90 + kBit;  // Unmarking one.
inline constexpr Cost kBeginDestructors = 900;    // Emptying the window around them.
inline constexpr Cost kCallDestructors = 130;     // Setting up for one object or array.
inline constexpr Cost kKeepObject = 300;          // Keeping a dead one for a child's raw pointer,
inline constexpr Cost kKeepSlot = 70 + kBit;      // and each of its slots and blocks.
inline constexpr Cost kDestructor = 96;           // One that only releases a `Pointer` or a `Pin`.

// Every accepted pause makes progress: these are the most that any part asks for at once.
inline constexpr Cost kLeastToSpend = kLargest - kBeginStep;
static_assert(kBeginFollow + kRefill + kFilePage <= kLeastToSpend);
static_assert(kBeginFollow + kRefill + kUse + kMarkUpTo8KiB + 32 * (kScanBlock + kPostponeBlock) <=
              kLeastToSpend);
static_assert(kWeakBatch + 32 * kWeakSlot <= kLeastToSpend);
static_assert(kSeekBlock + 32 * (kSeekObject + kProbeType) <= kLeastToSpend);
static_assert(kLargestOrderStep + kBorrowChunk <= kLeastToSpend && kHoldReserve <= kLeastToSpend);
static_assert(kBeginDestructors / 3 + kCallDestructors + kDestructor + kBorrowChunk / 2 <=
              kLeastToSpend);

}  // namespace cost
}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_COSTS_HPP_
