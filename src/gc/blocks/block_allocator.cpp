// `Allocate`, `Reallocate` and `Free`.

#include "../../port/copy.hpp"
#include "../memory/mode.hpp"
#include "../roots/barrier.hpp"
#include "../roots/stacks.hpp"
#include "chunks.hpp"
#include "gaps.hpp"
#include "tenure/allocator.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

// How many gaps, and empty chunks, a request looks at while the heap can still give it more.
constexpr std::size_t kGapTries = 4;
constexpr std::size_t kChunkTries = 12;
constexpr std::size_t kNoLimit = ~std::size_t{0};

bool IsLarge(std::size_t size) { return size > Chunks::UsualSize() / 2; }

// By how much an empty chunk may be too large for a request. With less, blocks of varied sizes
// would seldom find one, and each miss brings a collection nearer.
std::size_t SlackFor(std::size_t size) { return Min(size, arena.bytes() / 16); }

TENURE_INLINE bool IsWholeChunk(Piece piece, Word tag) {
  return (tag & Piece::kFirst) != 0 && (piece + Piece::SizeIn(tag)).size() == 0;
}

// Calls `visit` on each registered slot in these bytes of a piece.
template <typename Visit>
TENURE_INLINE void ForEachSlot(Piece piece, std::size_t size, Visit visit) {
  const WordIndex end = arena.WordOf(piece.address() + size);
  for (WordIndex word = arena.WordOf(piece.address());
       (word = arena.slots().NextSet(word, end)) != end; word += 1) {
    visit(arena.At(word));
  }
}

// Unregisters the `Pointer`s that the program did not destroy.
[[gnu::noinline]] void DropSlots(Piece piece, std::size_t size) {
  ForEachSlot(piece, size, LeaveSlot);
}

// Leaves nothing in a small block that would keep an object alive, or hold one in place.
TENURE_INLINE void Wipe(Piece piece, std::size_t size) {
  const Bits* const units = &arena.slots().UnitOf(arena.WordOf(piece.address()));
  if (size > kBitsPerUnit * kWordBytes || (units[0] | units[1]) != 0) DropSlots(piece, size);
  const AnyWord* const end = (piece + size).words();
  AnyWord* word = piece.words() + 2;
  word[-1] = 0;
  do {
    word[0] = word[1] = 0;
    word += 2;
    KeepLoop(word);
  } while (word != end);
}

// What `Allocate`, `Reallocate` and `Free` do once the caller has the heap.
//
// Small blocks share chunks, and a freed one merges with the gaps beside it. A large block has a
// chunk to itself, so that no small one can keep all that memory from the heap.
class BlockAllocator {
 public:
  TENURE_INLINE void* Allocate(std::size_t bytes);
  void Free(void* block);

  // Any of the three, as `realloc` is, for a caller that has not been checked.
  void* Serve(void* block, std::size_t bytes);

 private:
  void* Reallocate(void* block, std::size_t bytes);
  void* Cut(std::size_t bytes);
  void* CutFromChunk(std::size_t size);
  TENURE_INLINE Word FindChunk(std::size_t size, bool is_large);
  void Restart();

  TENURE_INLINE bool Accept(Piece piece);
  void Refuse(const void* block) const;

  void Release(Piece piece);
  TENURE_INLINE void ReleaseSpare();
  void Trim(Piece piece, std::size_t size);

  Chunks chunks_;

  // The block that was freed last still has its tag, so a request for the same size need neither
  // merge nor split anything. It always lies beside a block in use, so it keeps no chunk alive.
  Word spare_ = 0;
  std::size_t spare_limit_ = 0;  // One more than the bytes that it holds, or zero for no spare.

  bool heap_is_ending_ = false;
  Gaps gaps_;
};

BlockAllocator blocks;

TENURE_INLINE void* BlockAllocator::Allocate(std::size_t bytes) {
  const bool fits = bytes < spare_limit_ && spare_limit_ - bytes <= Piece::kSmallest;
  if (!fits || !chunks_.any_in_use()) return Cut(bytes);
  spare_limit_ = 0;
  return Piece(spare_).block();
}

[[gnu::noinline]] void* BlockAllocator::Cut(std::size_t bytes) {
  if (!chunks_.any_in_use()) Restart();
  if (bytes > arena.bytes()) return nullptr;
  ReleaseSpare();
  std::size_t size = Piece::SizeFor(bytes);
  const Word found = gaps_.Find(size, kGapTries);
  if (found == 0) return CutFromChunk(size);

  const Piece piece(found);
  const Word tag = piece.tag();
  if (Piece::SizeIn(tag) - size >= Piece::kSmallest) {
    gaps_.Shorten(piece, Piece::SizeIn(tag), size);
  } else {
    gaps_.Remove(piece);
    size = Piece::SizeIn(tag);
    (piece + size).Flip(Piece::kAfterGap);
  }
  piece.set_tag(size | Piece::kUsed | (tag & Piece::kFirst));
  return piece.block();
}

[[gnu::noinline]] void* BlockAllocator::CutFromChunk(std::size_t size) {
  const bool is_large = IsLarge(size);
  const Word found = FindChunk(size, is_large);
  if (found == 0) return nullptr;

  const Piece piece(found);
  const Word tag = piece.tag();
  const std::size_t rest = Piece::SizeIn(tag) - size;
  const bool keeps_rest =
      rest < Piece::kSmallest || (is_large && IsWholeChunk(piece, tag) && rest <= SlackFor(size));
  if (!keeps_rest) {
    gaps_.Add(piece + size, rest, 0);
  } else {
    size += rest;
    (piece + size).Flip(Piece::kAfterGap);
  }
  piece.set_tag(size | Piece::kUsed | (tag & Piece::kFirst));
  return piece.block();
}

// Gives a gap that is on no list, or zero.
TENURE_INLINE Word BlockAllocator::FindChunk(std::size_t size, bool is_large) {
  const std::size_t wanted = is_large ? size : Chunks::UsualSize();
  std::size_t most = wanted + SlackFor(wanted);

  // In a heap that is half full, a new large chunk is likely to wait for a collection.
  if (is_large && space.free() < arena.granules() / 2) most = 4 * size;
  if (const Word found = chunks_.Reuse(size, most, kChunkTries)) return found;
  if (const Word found = chunks_.Make(wanted)) return found;

  // The heap is full, so anything will do. Its destructors may just have freed some blocks.
  ReleaseSpare();
  if (const Word found = gaps_.Find(size, kNoLimit)) {
    gaps_.Remove(Piece(found));
    return found;
  }
  if (const Word found = chunks_.Reuse(size, kNoLimit, kNoLimit)) return found;
  const std::size_t room = Chunks::LargestSize();
  if (room < size) return 0;
  return chunks_.Make(Max(size, room / (2 * kGranuleBytes) * kGranuleBytes));
}

// Forgets the blocks of a heap that has ended. Its last destructors may be what allocates now.
[[gnu::noinline]] void BlockAllocator::Restart() {
  collector.set_before_end([] { blocks.chunks_.CollectAllElse(); });
  heap_is_ending_ = IsInDestructor() && (heap_is_ending_ || chunks_.were_abandoned());
  if (!chunks_.were_abandoned() && Piece::has_key()) return;
  chunks_.ForgetAbandoned();
  gaps_.Clear();
  spare_limit_ = 0;
  Piece::ChangeKey();
}

// A word that is no tag would have to give a size within the arena, and so would the word there.
// It releases the spare block first, which is no longer the program's.
TENURE_INLINE bool BlockAllocator::Accept(Piece piece) {
  if (!chunks_.any_in_use()) return false;
  ReleaseSpare();
  const WordIndex word = arena.WordOf(piece.address());
  if (word >= arena.words_end()) return false;
  const std::size_t left = (arena.words_end() - word) * kWordBytes;
  const Word tag = piece.tag();
  const std::size_t size = Piece::SizeIn(tag);
  return (tag & Piece::kUsed) != 0 && size != 0 && size < left && (piece + size).tag() < left;
}

// Returns only if this may be a block whose heap has ended, or is ending.
[[gnu::noinline, gnu::cold]] void BlockAllocator::Refuse(const void* block) const {
  const bool has_lost_blocks = heap_is_ending_ || chunks_.were_abandoned();
  if (has_lost_blocks && (!arena.exists() || IsInDestructor())) return;
  Fail(Fault::kForeignPointer, block);
}

[[gnu::noinline]] void BlockAllocator::Free(void* block) {
  const Piece piece = Piece::Of(block);
  if (TENURE_INTERNAL_UNLIKELY(!Accept(piece))) return Refuse(block);
  const Word tag = piece.tag();
  const std::size_t size = Piece::SizeIn(tag);
  const Word next = (piece + size).tag();

  // Wiping a large block would take long, and the next full collection frees its chunk anyway.
  IsWholeChunk(piece, tag) ? DropSlots(piece, size) : Wipe(piece, size);

  const bool has_used_neighbour = (tag & (Piece::kFirst | Piece::kAfterGap)) == 0 ||
                                  ((next & Piece::kUsed) != 0 && next != Piece::kUsed);
  if (!has_used_neighbour) return Release(piece);
  spare_ = piece.address();
  spare_limit_ = size - kWordBytes + 1;
}

// Makes a gap of a used piece, together with the gaps beside it.
[[gnu::noinline]] void BlockAllocator::Release(Piece piece) {
  Word tag = piece.tag();
  Piece end = piece + Piece::SizeIn(tag);
  piece.Flip(Piece::kUsed);  // So that freeing it again is seen, even inside a larger gap.
  if (const Word next = end.tag(); (next & Piece::kUsed) == 0) {
    gaps_.Remove(end);
    end = end + next;
  } else {
    end.Flip(Piece::kAfterGap);
  }
  if ((tag & Piece::kAfterGap) != 0) {
    piece = piece.GapBefore();
    tag = piece.tag();
  }
  const Word first = tag & Piece::kFirst;
  const std::size_t size = end.address() - piece.address();
  const bool empties_chunk = first != 0 && end.size() == 0;
  if ((tag & Piece::kUsed) == 0) {  // It begins with a gap that is on a list.
    if (!empties_chunk && Gaps::ShareAClass(Piece::SizeIn(tag), size)) {
      return Gaps::SetSize(piece, size, first);
    }
    gaps_.Remove(piece);
  }
  empties_chunk ? chunks_.Retire(piece) : gaps_.Add(piece, size, first);
}

TENURE_INLINE void BlockAllocator::ReleaseSpare() {
  if (spare_limit_ == 0) return;
  spare_limit_ = 0;
  Release(Piece(spare_));
}

// Frees what a small block has beyond this size.
void BlockAllocator::Trim(Piece piece, std::size_t size) {
  const Word tag = piece.tag();
  const std::size_t rest = Piece::SizeIn(tag) - size;
  if (rest < Piece::kSmallest) return;
  piece.set_tag(tag - rest);
  Wipe(piece + size, rest);
  (piece + size).set_tag(rest | Piece::kUsed);
  Release(piece + size);
}

void* BlockAllocator::Reallocate(void* block, std::size_t bytes) {
  const Piece piece = Piece::Of(block);
  if (!Accept(piece)) {
    Refuse(block);
    return nullptr;
  }
  if (bytes > arena.bytes()) return nullptr;
  const std::size_t size = Piece::SizeFor(bytes);
  const std::size_t old_size = piece.size();
  if (size > old_size) {
    const Piece next = piece + old_size;
    const Word next_tag = next.tag();
    if ((next_tag & Piece::kUsed) == 0 && old_size + next_tag >= size && !IsLarge(size)) {
      gaps_.Remove(next);
      const std::size_t rest = old_size + next_tag - size;
      const bool is_split = rest >= Piece::kSmallest;
      is_split ? gaps_.Add(piece + size, rest, 0) : (next + next_tag).Flip(Piece::kAfterGap);
      piece.set_tag(piece.tag() + next_tag - (is_split ? rest : 0));
      return block;
    }
  } else if (!IsLarge(old_size)) {
    Trim(piece, size);
    return block;
  } else if (size > old_size / 2) {
    return block;
  }

  // A large block cannot grow in place, so one that grows a little at a time gets room to spare.
  const std::size_t ample = old_size + old_size / 4;
  void* moved = IsLarge(size) && old_size < size && size < ample ? Cut(ample) : nullptr;
  if (moved == nullptr) moved = Cut(bytes);
  if (moved == nullptr) return size <= old_size ? block : nullptr;
  AnyWord* const from = piece.words();
  AnyWord* const to = Piece::Of(moved).words();
  const std::size_t kept = Min(size, old_size);
  to[1] = from[1];
  port::CopyWordPairs(from + 2, to + 2, kept / kGranuleBytes - 1);
  ForEachSlot(piece, kept, [=](Word* slot) { EnterSlot(to + (slot - from), *slot); });
  Free(block);
  return moved;
}

void* BlockAllocator::Serve(void* block, std::size_t bytes) {
  if (block == nullptr && !arena.exists()) Fail(Fault::kNoHeap);
  if (arena.exists()) RequireHeap();
  if (block == nullptr) return Cut(bytes);
  if (bytes != 0) return Reallocate(block, bytes);
  Free(block);
  return nullptr;
}

[[gnu::noinline]] void* ServeWithHeap(void* block, std::size_t bytes) {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, block);
  if (sharing == nullptr) return blocks.Serve(block, bytes);
  struct Call {
    void* block;
    std::size_t bytes;
  } call{block, bytes};
  sharing->call_with_heap(
      [](void* context) {
        Call& made = *static_cast<Call*>(context);
        made.block = blocks.Serve(made.block, made.bytes);
      },
      &call);
  return call.block;
}

// Whether the caller may go ahead without taking the heap.
TENURE_INLINE bool IsAdmitted() { return sharing == nullptr && barrier.AdmitsCaller(); }

}  // namespace
}  // namespace tenure::internal

namespace tenure {

using namespace internal;

void* Allocate(std::size_t bytes) noexcept {
  return TENURE_INTERNAL_LIKELY(IsAdmitted()) ? blocks.Allocate(bytes)
                                              : ServeWithHeap(nullptr, bytes);
}

void* Reallocate(void* block, std::size_t bytes) noexcept { return ServeWithHeap(block, bytes); }

void Free(void* block) noexcept {
  if (block == nullptr) return;
  if (TENURE_INTERNAL_LIKELY(IsAdmitted())) return blocks.Free(block);
  ServeWithHeap(block, 0);
}

}  // namespace tenure
