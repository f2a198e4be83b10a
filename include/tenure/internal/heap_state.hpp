// The heap's geometry and its one static block. docs/architecture.md draws them.

#ifndef TENURE_INTERNAL_HEAP_STATE_HPP_
#define TENURE_INTERNAL_HEAP_STATE_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/internal/port.hpp"

// A fast path folds into its caller only if it is inlined. Builds for size or debugging choose.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define TENURE_INTERNAL_FAST [[gnu::always_inline]] inline
#else
#define TENURE_INTERNAL_FAST inline
#endif
#define TENURE_INTERNAL_LIKELY(condition) (__builtin_expect(static_cast<long>(condition), 1) != 0)

namespace tenure::internal {

/// Whether to compile the shortcuts that only save time.
#ifdef __OPTIMIZE_SIZE__
constexpr bool kFavourSpeed = false;
#else
constexpr bool kFavourSpeed = true;
#endif

using Word = std::uintptr_t;

/// A word of the program's memory, whatever type the program stored there.
using AnyWord [[gnu::may_alias]] = Word;

/// The index of two words of the arena. An object is whole granules, and begins with a one-word
/// header, so granules start one word short of the strictest alignment.
using Granule = std::size_t;

inline constexpr std::size_t kWordBytes = sizeof(Word);
inline constexpr std::size_t kGranuleBytes = 2 * kWordBytes;

/// The maps' unit. Its most significant bit comes first.
using Bits = std::uint32_t;
inline constexpr std::size_t kBitsPerUnit = 32;

/// The granules that one unit of a map describes.
inline constexpr std::size_t kBlockGranules = kBitsPerUnit;
inline constexpr std::size_t kBlockWords = 2 * kBlockGranules;

/// How many words `address` lies above `base`. A rotation, so that misalignment makes it huge.
TENURE_INTERNAL_FAST std::size_t WordsAbove(Word base, Word address) {
  constexpr unsigned kShift = kWordBytes == 4 ? 2 : 3;
  return ((address - base) >> kShift) | ((address - base) << (8 * kWordBytes - kShift));
}

/// The bit for `index`, within its unit.
TENURE_INTERNAL_FAST Bits BitFor(std::size_t index) { return port::RotateRight(0x80000000, index); }

/// The position of the first bit that is set. One must be.
TENURE_INTERNAL_FAST std::size_t FirstBit(Bits bits) {
  return static_cast<std::size_t>(__builtin_clz(bits));
}

/// Clears that bit, and gives its position.
TENURE_INTERNAL_FAST std::size_t TakeFirstBit(Bits& bits) {
  const std::size_t position = FirstBit(bits);
  bits &= 0x7FFFFFFFU >> position;
  return position;
}

/// A list of blocks links them by index plus one, so that zero means "not listed".
using BlockLink = std::uint16_t;
inline constexpr BlockLink kEndOfList = 0xFFFF;

union BlockNote {
  struct {
    BlockLink dirty;    // A slot here may point into the nursery.
    BlockLink pending;  // While tracing: a slot here has yet to be followed.
  } next;
  std::uint32_t plan;  // While compacting: where this block's objects go.
};

/// The slots among 32 consecutive words outside the arena.
struct RootPage {
  Word address;
  Bits slots;
};

/// A type of its own, so that the compiler knows that no other store changes a recent slot.
enum class SlotAddress : Word {};
inline constexpr SlotAddress kNoSlot{};

/// An object whose constructor is running: a root that stays in place.
struct Unfinished {
  const Unfinished* outer;
  void* payload;
};

/// Granules [begin, end).
struct Range {
  Granule begin, end;

  TENURE_INTERNAL_FAST std::size_t size() const { return end - begin; }
  TENURE_INTERNAL_FAST bool Contains(Granule granule) const { return granule - begin < size(); }
};

class Anchor;

struct HeapState {
  // The inline paths read these.
  Granule cursor, limit;  // The free run being allocated from. Empty forces the slow path.
  Word base;              // The address of granule 0.
  std::size_t words;      // The arena's length. Zero while there is no heap.
  Word first_payload;     // One word above `base`. Stored, so that it loads with `starts`.
  Bits* starts;           // Per granule: an object begins here.
  Bits* slots;            // Per word: a non-null Pointer or WeakPointer is here.
  BlockNote* notes;       // Per block.
  SlotAddress *recent_top, *recent_end;  // The stack of slots that were registered last.
  Word young_base;                       // These three view the nursery's whole units of `slots`.
  std::size_t young_words;
  Bits* young_slots;
  Word released;              // Made non-zero whenever a reference is dropped.
  std::size_t largest_young;  // No object in the nursery has more granules.
  const Unfinished* unfinished;
  const void* young_destructible;  // Null while no object in the nursery has a destructor.
  BlockLink first_dirty;

  bool collecting;
  bool nursery_is_spent;  // It had no room even after a collection, so allocation goes elsewhere.
  Bits* live;             // Per granule: occupied. While tracing: reached, and staying here.
  RootPage *pages, *pages_end;
  RootPage* last_page;  // A guess at the next one wanted.
  Granule run_begin;    // `live` lags behind from here to `cursor`.
  Granule nursery;      // Generation 0 is everything from here on.
  Granule old_cursor;   // Where the search for room in generation 1 resumes.
  Granule old_end;      // The nursery may grow down to here.
  Granule packed_end;   // The last compaction left only objects that stay above here.
  std::size_t used, young_used, peak;  // In granules.
  std::size_t collections[2];

  // What policy.hpp has decided, and remembers.
  struct {
    bool nursery_is_fixed;  // The program chose its size.
    bool full_is_due, old_was_garbage, needs_large_blocks;
    std::size_t nursery_target, aging, old_after_full;  // In granules.
  } policy;

  // A collection's working state. Here it costs no stack, and one register finds all of it.
  Range condemned;  // What the phases work on.
  Granule newest;   // From here on, survivors stay young, once.
  Range leap;       // compact.cpp: from an object's new place to its old one.
  struct {
    Granule begin, cursor, end;  // The free run that survivors are being copied to.
    std::size_t taken;           // By those copied before `begin`.
    bool ran_out;
  } room;
  struct {
    std::size_t largest;  // No object that was kept has more granules.
    BlockLink first_pending;
    bool evacuating;
  } trace;

  // Set by the features that need them, so that other programs do not link their code.
  void (*update_weak)();
  void (*stress)(const Word* stack);

  // These may outlast a heap.
  struct {
    Anchor *pins, *iterators;
    std::size_t no_collect_scopes;
  } users;
};

static_assert(offsetof(HeapState, limit) == offsetof(HeapState, cursor) + kWordBytes &&
                  offsetof(HeapState, words) == offsetof(HeapState, base) + kWordBytes &&
                  offsetof(HeapState, starts) == offsetof(HeapState, first_payload) + kWordBytes &&
                  offsetof(HeapState, young_words) == offsetof(HeapState, young_base) + kWordBytes,
              "port::LoadPair reads each of these pairs with one instruction");

extern HeapState heap_state;

/// Below `heap_state.words` only for an aligned address in the arena.
TENURE_INTERNAL_FAST std::size_t WordIndex(const volatile void* address) {
  return WordsAbove(heap_state.base, reinterpret_cast<Word>(address));
}

/// The write barrier: makes the next young collection look at the slots around this word.
TENURE_INTERNAL_FAST void MarkDirty(std::size_t word_index) {
  const std::size_t block = word_index / kBlockWords;
  BlockLink& next = heap_state.notes[block].next.dirty;
  if (TENURE_INTERNAL_LIKELY(next != 0)) return;
  next = heap_state.first_dirty;
  heap_state.first_dirty = static_cast<BlockLink>(block + 1);
}

/// Puts a node at the head of a list. GCC cannot see that a local's destructor takes it off again.
template <typename Node>
TENURE_INTERNAL_FAST void ListLocal(Node*& head, Node* node) {
#pragma GCC diagnostic push
#if __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  head = node;
#pragma GCC diagnostic pop
}

/// Makes the compiler keep `address` itself, where the stack scan finds it, until this point. Left
/// alone, it may keep only some offset from it.
TENURE_INTERNAL_FAST void KeepInPlaceUntilHere(const volatile void* address) {
  asm volatile("" : : "r"(address));
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_HEAP_STATE_HPP_
