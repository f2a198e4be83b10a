// Adds, reuses and empties the blocks of a `Deque`. blocks.hpp draws them.
//
// Any allocation can run a destructor that changes the deque, so each is followed by a fresh look.

#include "tenure/internal/containers/blocks.hpp"

#include <new>
#include <utility>

#include "allocate.hpp"

namespace tenure::internal {

template <>
inline constexpr TypeInfo kTypeInfo<BlockIndex> =
    WithRole(Role::kPart, DescribeBuffer<Word>(sizeof(BlockIndex), nullptr));

namespace {

constexpr std::size_t kFewestEntries = 2;

// This bounds an insertion's work. An index starts its successor while it has enough free entries
// left for that many to be copied with each new block.
constexpr std::size_t kCopiesPerBlock = 8;

const DequeType& TypeOfDeque(const Buffer* deque) {
  return static_cast<const DequeType&>(TypeOf(deque));
}

std::size_t PlacesIn(const DequeType& type) { return std::size_t{1} << type.shift; }
std::size_t PlaceOf(std::size_t position, const DequeType& type) {
  return position & (PlacesIn(type) - 1);
}
BlockIndex* IndexOf(const DequeHead* deque) { return TargetOf<BlockIndex>(deque->index); }

std::size_t BlocksIn(const DequeHead* deque) {
  return deque != nullptr ? deque->capacity >> TypeOfDeque(deque).shift : 0;
}
std::size_t EntriesIn(const DequeHead* deque) {
  return deque != nullptr && IndexOf(deque) != nullptr ? IndexOf(deque)->entries : 0;
}

// Whether an index takes this many blocks with no successor.
bool Suffices(std::size_t entries, std::size_t blocks) {
  return entries != 0 && blocks + (entries - 1) / kCopiesPerBlock <= entries;
}

std::size_t EntriesFor(std::size_t blocks) {
  std::size_t entries = kFewestEntries;
  while (!Suffices(entries, blocks)) entries *= 2;
  return entries;
}

void* PlaceIn(const void* block, const BufferType& type, std::size_t place) {
  return reinterpret_cast<void*>(WordOf(block) + type.elements_offset + place * type.size);
}

// Each of these gives zero if there is no room.

Word NewHead(const DequeType& type) {
  void* const payload = AllocateObject(type, IfFull::kGiveNull);
  if (payload != nullptr) ::new (payload) DequeHead{{{0, 0}, 1, false}, 0, 0, {}, {}, 0};
  return WordOf(payload);
}

Word NewBlock(const DequeType& type) {
  void* const payload = AllocateArray(*type.block, PlacesIn(type), IfFull::kGiveNull);
  if (payload != nullptr && type.destroy_each != nullptr)
    static_cast<DequeBlock*>(payload)->live = 0;
  return WordOf(payload);
}

// Its entries are not constructed yet.
Word NewIndex(std::size_t entries) {
  return WordOf(AllocateArray(kTypeInfo<BlockIndex>, entries, IfFull::kGiveNull));
}

Word NewEmptyIndex(std::size_t entries) {
  auto* const index = reinterpret_cast<BlockIndex*>(NewIndex(entries));
  for (std::size_t i = 0; index != nullptr && i != entries; ++i) ::new (&index->EntryFor(i)) Slot();
  return WordOf(index);
}

void SetBlock(DequeHead* deque, std::size_t position, Word block) {
  const std::size_t number = position >> TypeOfDeque(deque).shift;
  IndexOf(deque)->EntryFor(number).Set(block);
  if ((number & (IndexOf(deque)->entries - 1)) < deque->copied) {
    TargetOf<BlockIndex>(deque->larger)->EntryFor(number).Set(block);
  }
}

void AddBlock(DequeHead* deque, End end, Word block) {
  const std::size_t places = PlacesIn(TypeOfDeque(deque));
  if (end == End::kFront) deque->low -= places;
  SetBlock(deque, end == End::kFront ? deque->low : deque->low + deque->capacity, block);
  deque->capacity += places;
}

// This end is full. Moves the outermost block of the other end to it, if that is unused.
bool Recycle(DequeHead* deque, const DequeType& type, End end) {
  if (deque->capacity - deque->size < PlacesIn(type)) return false;
  deque->capacity -= PlacesIn(type);
  const std::size_t position = end == End::kBack ? deque->low : deque->low + deque->capacity;
  if (end == End::kBack) deque->low += PlacesIn(type);
  AddBlock(deque, end, IndexOf(deque)->EntryFor(position >> type.shift).value());
  return true;
}

void UseIndex(DequeHead* deque, Word index) {
  deque->index.Set(index);
  deque->larger.Take();
  deque->copied = 0;
}

// Either half of the successor may be the one that an entry's block number leads to.
void CopySomeEntries(DequeHead* deque) {
  BlockIndex* const index = IndexOf(deque);
  auto* const larger = TargetOf<BlockIndex>(deque->larger);
  for (std::size_t left = kCopiesPerBlock; deque->copied != index->entries; ++deque->copied) {
    if (left-- == 0) return;
    for (std::size_t i = deque->copied; i < larger->entries; i += index->entries) {
      (::new (&larger->EntryFor(i)) Slot())->Set(index->EntryFor(i).value());
    }
  }
  UseIndex(deque, WordOf(larger));
}

// Moves all the blocks to an empty index at once.
void Reindex(DequeHead* deque, Word index) {
  const std::size_t lowest = deque->low >> TypeOfDeque(deque).shift;
  for (std::size_t number = lowest; number != lowest + BlocksIn(deque); ++number) {
    reinterpret_cast<BlockIndex*>(index)->EntryFor(number).Set(
        IndexOf(deque)->EntryFor(number).value());
  }
  UseIndex(deque, index);
}

// Allocates the next thing that the owner lacks for one more block. False if there is no room.
bool AllocateNext(Slot& owner, const DequeType& type, std::size_t entries) {
  if (owner.value() == 0) {
    const Word head = NewHead(type);
    if (owner.value() == 0) owner.Set(head);
    return head != 0;
  }
  const Word index = entries == 0 ? NewEmptyIndex(kFewestEntries) : NewIndex(2 * entries);
  auto* const deque = TargetOf<DequeHead>(owner);
  if (deque != nullptr && EntriesIn(deque) == entries && deque->larger.value() == 0) {
    (entries == 0 ? deque->index : deque->larger).Set(index);
  }
  return index != 0;
}

// Destroys elements that the deque no longer counts, last first.
void DestroyDropped(DequeHead* deque, std::size_t position, std::size_t count) {
  const DequeType& type = TypeOfDeque(deque);
  if (type.destroy_each == nullptr) return;
  BlockIndex* const index = IndexOf(deque);  // A destructor may shrink the deque, and replace it.
  const Use uses[] = {Use(deque), Use(index)};
  const std::size_t size = deque->size;
  while (count != 0) {
    const std::size_t last = position + count - 1;
    const std::size_t end = PlaceOf(last, type) + 1;
    const std::size_t run = count < end ? count : end;
    auto* const block = TargetOf<DequeBlock>(index->EntryFor(last >> type.shift));
    block->live &= ~(~Bits{0} >> (kBitsPerUnit - run) << (end - run));
    type.destroy_each(PlaceIn(block, *type.block, end - run), run);
    // A destructor may erase, but an insertion could have landed on the dying elements.
    if (deque->size > size) Fail(Fault::kHeapInDestructor, deque);
    count -= run;
  }
}

}  // namespace

void MakePlace(Slot& owner, const DequeType& type, End end) noexcept {
  const Use use(&owner);
  Slot block;
  for (bool has_failed = false, has_grown = false;;) {  // A failure's erasures may leave a place.
    auto* const deque = TargetOf<DequeHead>(owner);
    if (deque != nullptr && (deque->HasPlaceAt(end) || Recycle(deque, type, end))) return;

    const std::size_t entries = EntriesIn(deque);
    const bool needs_larger = !Suffices(entries, BlocksIn(deque) + 1);
    bool had_room = true;
    if (entries == 0 || (needs_larger && deque->larger.value() == 0)) {
      had_room = has_grown = AllocateNext(owner, type, entries);
    } else if (block.value() == 0) {
      const auto allocate = [&] { return NewBlock(type); };
      block.Set(has_grown ? AllocateAfterGrowth(allocate) : allocate());
      had_room = block.value() != 0;
    } else {
      if (needs_larger) CopySomeEntries(deque);
      return AddBlock(deque, end, block.value());
    }
    if (!had_room && std::exchange(has_failed, true)) Fail(Fault::kOutOfMemory);
  }
}

bool ReserveBlocks(Slot& owner, const DequeType& type, std::size_t count) noexcept {
  if (count == 0) return true;
  if (count > kTooManyBytes / type.block->size) return false;
  const std::size_t wanted = (count + 2 * (PlacesIn(type) - 1)) >> type.shift;
  const Use use(&owner);
  Slot head;
  Slot index;
  Slot stock;  // New blocks, each of which points to the next from its first place.
  const auto link_in = [&](Word block) {
    return static_cast<Slot*>(PlaceIn(reinterpret_cast<void*>(block), *type.block, 0));
  };
  for (std::size_t stocked = 0;;) {
    const DequeHead* const deque = TargetOf<DequeHead>(owner);
    Slot* made = nullptr;
    if (BlocksIn(deque) >= wanted) return true;
    if (deque == nullptr && head.value() == 0) {
      (made = &head)->Set(NewHead(type));
    } else if (!Suffices(EntriesIn(deque), wanted) && index.value() == 0) {
      (made = &index)->Set(NewEmptyIndex(EntriesFor(wanted)));
    } else if (BlocksIn(deque) + stocked < wanted) {
      const Word block = NewBlock(type);
      if (block != 0) (::new (link_in(block)) Slot())->Set(stock.value());
      (made = &stock)->Set(block);
      ++stocked;
    } else {
      break;
    }
    if (made->value() == 0) return false;
  }

  if (owner.value() == 0) owner.Set(head.value());
  auto* const deque = TargetOf<DequeHead>(owner);
  if (index.value() != 0) Reindex(deque, index.value());
  while (BlocksIn(deque) != wanted) {
    const Word block = stock.value();
    stock.Set(link_in(block)->Take());
    AddBlock(deque, End::kBack, block);
  }
  return true;
}

void ShrinkBlocks(Slot& owner) noexcept {
  if (owner.value() == 0) return;
  const DequeType& type = TypeOfDeque(TargetOf<Buffer>(owner));
  const auto blocks_in_use = [&] {
    const DequeHead* const deque = TargetOf<DequeHead>(owner);
    if (deque == nullptr || deque->size == 0) return std::size_t{0};
    return ((PlaceOf(deque->first, type) + deque->size - 1) >> type.shift) + 1;
  };

  const Use use(&owner);
  const bool has_unused = blocks_in_use() != BlocksIn(TargetOf<DequeHead>(owner));
  const std::size_t entries = EntriesFor(blocks_in_use());
  const Word index = has_unused && blocks_in_use() != 0 ? NewEmptyIndex(entries) : 0;
  if (blocks_in_use() == 0) return Install(owner, nullptr);
  if (index == 0 || !Suffices(entries, blocks_in_use())) return;

  auto* const deque = TargetOf<DequeHead>(owner);
  deque->capacity = blocks_in_use() << type.shift;
  deque->low = deque->first - PlaceOf(deque->first, type);
  Reindex(deque, index);
}

void DropBackOfBlocks(Buffer* deque, std::size_t count) noexcept {
  AdmitCaller();
  auto* const head = static_cast<DequeHead*>(deque);
  head->size -= count;
  DestroyDropped(head, head->first + head->size, count);
}

void DropFront(Buffer* deque, std::size_t count) noexcept {
  AdmitCaller();
  auto* const head = static_cast<DequeHead*>(deque);
  head->first += count;
  head->size -= count;
  DestroyDropped(head, head->first - count, count);
}

void EraseBytesInBlocks(Buffer* deque, std::size_t first, std::size_t count) noexcept {
  AdmitCaller();
  const auto* const head = static_cast<DequeHead*>(deque);
  const DequeType& type = TypeOfDeque(deque);
  const auto at = [&](std::size_t index) {
    const std::size_t position = head->first + index;
    const void* const block = TargetOf<void>(IndexOf(head)->EntryFor(position >> type.shift));
    return PlaceIn(block, *type.block, PlaceOf(position, type));
  };
  const std::size_t after = deque->size - first - count;
  if (first < after) {
    while (first-- != 0) MoveBytes(at(first + count), at(first), type.block->size);
    return DropFront(deque, count);
  }
  for (std::size_t i = first; i != first + after; ++i) {
    MoveBytes(at(i), at(i + count), type.block->size);
  }
  deque->size -= count;
}

bool IsInBlocks(const Buffer* deque, const void* address) noexcept {
  const auto* const head = static_cast<const DequeHead*>(deque);
  for (std::size_t i = 0; i != EntriesIn(head); ++i) {
    const DequeType& type = TypeOfDeque(deque);
    const void* const first = PlaceIn(TargetOf<void>(IndexOf(head)->EntryFor(i)), *type.block, 0);
    if (WordOf(address) - WordOf(first) < type.block->size << type.shift) return true;
  }
  return false;
}

void DestroyDeadBlock(void* payload, std::size_t begin, std::size_t end) noexcept {
  const auto& type = static_cast<const BufferType&>(TypeOf(payload));
  while (end-- != begin) {
    const bool is_live = (static_cast<DequeBlock*>(payload)->live >> end & 1) != 0;
    if (is_live) type.destroy_each(PlaceIn(payload, type, end), 1);
  }
}

}  // namespace tenure::internal
