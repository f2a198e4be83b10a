#include "chunks.hpp"

#include <new>

#include "../memory/mode.hpp"
#include "../roots/barrier.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/gc/weak_pointer.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

// How a chunk's payload begins. The pieces follow, and then the tag that ends them.
struct Chunks::Chunk {
  static Chunk* At(Word address) { return reinterpret_cast<Chunk*>(address); }
  Piece first() { return Piece(AddressOf(this + 1)); }
  std::size_t size() const { return granules * kGranuleBytes; }

  std::size_t granules;  // Of the pieces.
  Word next;             // A slot.
  Word* link;            // The slot that refers to it, while it is in use.
};

namespace {

constexpr std::size_t kOwnBytes = 4 * kWordBytes;
constexpr std::size_t kOwnGranules = GranulesFor(kOwnBytes);

constexpr TypeInfo DescribeChunk() {
  TypeInfo type = DescribeBuffer<Word[2]>(kOwnBytes, nullptr);
  type.mobility = Mobility::kImmovable;
  type.role = Role::kHold;
  return type;
}

// The GDB script knows a chunk by this name.
constexpr TypeInfo kChunkType = DescribeChunk();

}  // namespace

// One block keeps a whole chunk from the heap, so a chunk is a small share of it.
std::size_t Chunks::UsualSize() {
  constexpr std::size_t kFewestGranules = 32;
  constexpr std::size_t kMostGranules = 512;
  return Min(Max(arena.granules() / 32, kFewestGranules), kMostGranules) * kGranuleBytes;
}

std::size_t Chunks::LargestSize() {
  return (Max(arena.LargestGap().size(), kOwnGranules) - kOwnGranules) * kGranuleBytes;
}

// Setting a root may collect if root pages are short, and no destructor must see a list half made.
Word Chunks::Use(Chunk* chunk) {
  static_assert(sizeof(Chunk) + kWordBytes == kOwnBytes);
  const NoCollectScope scope;
  StoreSlot(&chunk->next, in_use_);
  if (in_use_ != 0) Chunk::At(in_use_)->link = &chunk->next;
  chunk->link = &in_use_;
  StoreSlot(&in_use_, AddressOf(chunk));
  ++count_;

  const Piece piece = chunk->first();
  piece.set_tag(chunk->size() | Piece::kFirst);
  (piece + chunk->size()).set_tag(Piece::kUsed | Piece::kAfterGap);
  return piece.address();
}

Word Chunks::Reuse(std::size_t least, std::size_t most, std::size_t tries) {
  Chunk* best = nullptr;
  Chunk* before_best = nullptr;
  for (Chunk *chunk = Chunk::At(FromWeak(empty_)), *previous = nullptr;
       chunk != nullptr && least <= most && tries-- != 0;
       previous = std::exchange(chunk, Chunk::At(chunk->next))) {
    if (chunk->size() < least || chunk->size() > most) continue;
    best = chunk;
    before_best = previous;
    most = chunk->size() - 1;
  }
  if (best == nullptr) return 0;
  const Word rest = best->next;
  const Word piece = Use(best);
  before_best != nullptr ? StoreSlot(&before_best->next, rest) : StoreSlot(&empty_, ToWeak(rest));
  return piece;
}

Word Chunks::Make(std::size_t size) {
  const std::size_t granules = size / kGranuleBytes;
  void* const payload = AllocateSlowly(kChunkType, kOwnGranules + granules, IfFull::kGiveNull);
  return payload != nullptr ? Use(::new (payload) Chunk{granules, 0, nullptr}) : 0;
}

void Chunks::CollectAllElse() {
  barrier.FileAll();
  roots.Clear(0, AddressOf(&in_use_));
  roots.Clear(AddressOf(&in_use_ + 1), ~Word{0});
  collector.mode().collect(Scope::kFull);
}

void Chunks::Retire(Piece first) {
  Chunk* const chunk = Chunk::At(first.address() - sizeof(Chunk));
  Word others = FromWeak(empty_);
  if (others != 0 && arena.marks().Test(arena.GranuleOf(others))) {
    // An old chunk stays first, or a young collection would lose them all and free none.
    Chunk* const head = Chunk::At(others);
    others = head->next;
    StoreSlot(&head->next, AddressOf(chunk));
  } else {
    StoreSlot(&empty_, ToWeak(AddressOf(chunk)));
  }
  StoreSlot(chunk->link, chunk->next);
  if (chunk->next != 0) Chunk::At(chunk->next)->link = chunk->link;
  StoreSlot(&chunk->next, others);
  --count_;
  barrier.NoteChange();
}

}  // namespace tenure::internal
