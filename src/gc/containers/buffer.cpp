// Grows, shrinks and empties the buffer of a `Vector` or a `String`.

#include <utility>

#include "../memory/mode.hpp"
#include "tenure/internal/allocate.hpp"
#include "tenure/internal/containers/buffer.hpp"

namespace tenure::internal {
namespace {

const BufferType& TypeOfBuffer(const Buffer* buffer) {
  return static_cast<const BufferType&>(TypeOf(buffer));
}

void* PlaceIn(const Buffer* buffer, const BufferType& type, std::size_t place) {
  return reinterpret_cast<void*>(WordOf(buffer) + type.elements_offset + place * type.size);
}

void Start(Buffer* buffer, const BufferType& type, const Buffer* old) {
  buffer->size = 0;
  if (type.destroy_each != nullptr) {
    static_cast<OwnedBuffer*>(buffer)->owners = 1;
    static_cast<OwnedBuffer*>(buffer)->is_reserved =
        old != nullptr && static_cast<const OwnedBuffer*>(old)->is_reserved;
  }
}

// Gives null if there is no room, or if a destructor has given the owner more than would fit.
Buffer* NewBuffer(const Slot& owner, const BufferType& type, std::size_t capacity) {
  auto* const buffer = static_cast<Buffer*>(AllocateArray(type, capacity, IfFull::kGiveNull));
  if (buffer == nullptr) return nullptr;
  const Buffer* const old = TargetOf<Buffer>(owner);
  Start(buffer, type, old);
  return old == nullptr || old->size <= capacity ? buffer : nullptr;
}

Buffer* NextSmaller(Slot& owner, const BufferType& type) {
  const Buffer* const old = TargetOf<Buffer>(owner);
  if (old == nullptr || old->size == old->capacity) return nullptr;
  if (old->size == 0) {
    Install(owner, nullptr);
    return nullptr;
  }
  return NewBuffer(owner, type, old->size);
}

struct Request {
  std::size_t count;
  Room room;
};

// Gives the capacity to ask the heap for, or zero if the buffer now has enough.
//
// The collection that makes room may need to move the old buffer out of the way, and any copy of
// its address would hold it in place. So only this call reads that address, and it returns first.
[[gnu::noinline]] std::size_t GrowInPlaceOrPlan(const Slot& owner, const BufferType& type,
                                                Request request, std::size_t turn) {
  Buffer* const old = TargetOf<Buffer>(owner);
  const std::size_t size = old != nullptr ? old->size : 0;
  std::size_t capacity = request.room == Room::kMore ? size + request.count : request.count;
  if (capacity <= (old != nullptr ? old->capacity : 0)) return 0;
  if (turn < 2 && (request.room == Room::kMore || (request.room == Room::kTryTotal && size != 0))) {
    capacity += SurplusFor(type, size, capacity - size) >> (3 * turn);
  }
  return old != nullptr && TryGrowArray(old, capacity) ? 0 : capacity;
}

// For when a full collection has just found no room for a new buffer. A stale word on the stack can
// hold the old one in the middle of the free memory, and no care in these frames rules that out.
// But then the buffer can take the free granules after it. Either that or a move to those before it
// works whenever the old and the new buffer would have fitted together.
[[gnu::noinline]] void GrowIntoFreeMemory(const Slot& owner, std::size_t capacity) {
  Buffer* const own = TargetOf<Buffer>(owner);
  const bool has_collected = !IsInDestructor() && fast_path.no_collect_scopes == nullptr;
  space.CloseRun();
  if (own == nullptr || capacity <= own->capacity || !has_collected ||
      space.old() != space.used()) {
    return;
  }
  const BufferType& type = TypeOfBuffer(own);
  if (capacity > arena.bytes() / type.size) return;
  const auto end_for = [&](std::size_t count) {
    return arena.GranuleOf(WordOf(own)) + GranulesFor(type.elements_offset + count * type.size);
  };
  const Granule begin = end_for(own->capacity);
  const Granule end = end_for(capacity);
  if (end > arena.end() || arena.occupied().NextSet(begin, end) != end) return;
  space.Occupy(begin, end);
  space.MakeOld(begin, end);
  own->capacity = capacity;
  collector.mode().renew();
}

[[gnu::noinline]] void MoveAll(const Slot& owner, const BufferType& type, Buffer* next) {
  Buffer* const old = TargetOf<Buffer>(owner);
  if (old == nullptr) return;
  const Use use_old(old);
  const Use use_next(next);
  const std::size_t size = old->size;
  if (type.destroy_each != nullptr && static_cast<OwnedBuffer*>(old)->owners != 1) {
    Fail(Fault::kOutOfRange, old);  // A copy is reading from it.
  }
  if (type.move_each != nullptr) {
    type.move_each(PlaceIn(next, type, 0), PlaceIn(old, type, 0), size);
  } else {
    MoveBytes(PlaceIn(next, type, 0), PlaceIn(old, type, 0), size * type.size);
  }
  next->size = size;
  if (type.holds_handles) return void(old->size = 0);  // Nothing is left to destroy.
  // A move that allocated has set off an erasure, which found some of the elements gone.
  if (TargetOf<Buffer>(owner) != old || old->size != size) Fail(Fault::kOutOfRange, old);
}

}  // namespace

Buffer* NextBuffer(Slot& owner, const BufferType& type, std::size_t count, Room room) noexcept {
  if (owner.value() != 0) AdmitCaller();  // It may grow in place, or have the room already.
  if (room == Room::kFit) return NextSmaller(owner, type);
  if (count > kTooManyBytes) count = kTooManyBytes;

  // Each failure costs a full collection, so there are few tries: all of the surplus, an eighth of
  // it, and none. The last turn only sees whether erasures have made room.
  for (std::size_t turn = 0, refused = 0; turn != 4; ++turn) {
    const std::size_t capacity = GrowInPlaceOrPlan(owner, type, {count, room}, turn);
    if (capacity == 0) return nullptr;
    if (turn == 3 || capacity == std::exchange(refused, capacity)) continue;
    if (Buffer* const next = NewBuffer(owner, type, capacity)) return next;
    GrowIntoFreeMemory(owner, capacity);
  }
  if (room != Room::kTryTotal) Fail(Fault::kOutOfMemory);
  return nullptr;
}

void Install(Slot& owner, Buffer* buffer) noexcept {
  Buffer* const old = TargetOf<Buffer>(owner);
  owner.Set(WordOf(buffer));
  if (old != nullptr) Release(old);
}

void DropBuffer(Slot& owner) noexcept {
  if (!IsInDyingObject(&owner)) Install(owner, nullptr);
}

void MakeRoom(Slot& owner, const BufferType& type, std::size_t count, Room room) noexcept {
  const Use use(&owner);
  while (Buffer* const next = NextBuffer(owner, type, count, room)) {
    MoveAll(owner, type, next);
    Install(owner, next);
  }
}

// Bytes are left as they are, for a `Pin` or an old iterator.
void Release(Buffer* buffer) noexcept {
  if (TypeOfBuffer(buffer).destroy_each == nullptr) return;
  if (--static_cast<OwnedBuffer*>(buffer)->owners == 0) DropBack(buffer, buffer->size);
}

void DropBackOfBuffer(Buffer* buffer, std::size_t count) noexcept {
  AdmitCaller();
  const BufferType& type = TypeOfBuffer(buffer);
  const std::size_t size = buffer->size -= count;
  if (type.destroy_each == nullptr) return;
  const Use use(buffer);
  type.destroy_each(PlaceIn(buffer, type, size), count);
  // A destructor may erase, but an insertion could have landed on the dying elements.
  if (buffer->size > size) Fail(Fault::kHeapInDestructor, buffer);
}

void EraseBytes(Buffer* buffer, std::size_t first, std::size_t count) noexcept {
  AdmitCaller();
  const BufferType& type = TypeOfBuffer(buffer);
  buffer->size -= count;
  MoveBytes(PlaceIn(buffer, type, first), PlaceIn(buffer, type, first + count),
            (buffer->size - first) * type.size);
}

void DestroyDeadElements(void* payload, std::size_t begin, std::size_t end) noexcept {
  const auto* const buffer = static_cast<Buffer*>(payload);
  const BufferType& type = TypeOfBuffer(buffer);
  if (end > buffer->size) end = buffer->size;
  if (begin < end) type.destroy_each(PlaceIn(buffer, type, begin), end - begin);
}

void DestroySlots(void* first, std::size_t count) noexcept {
  while (count-- != 0) static_cast<Slot*>(first)[count].Clear();
}

void DestroyBuffers(void* first, std::size_t count) noexcept {
  while (count-- != 0) Install(static_cast<Slot*>(first)[count], nullptr);
}

void MoveSlots(void* to, void* from, std::size_t count) noexcept {
  RelocateSlots(static_cast<Slot*>(to), static_cast<Slot*>(from), count);
}

}  // namespace tenure::internal
