// Grows, shrinks and empties the buffer of a `Vector` or a `String`.

#include <new>

#include "tenure/internal/addresses.hpp"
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

void MoveAll(const Slot& owner, const BufferType& type, Buffer* next) {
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
  // A move that allocated has set off an erasure, which found some of the elements gone.
  if (TargetOf<Buffer>(owner) != old || old->size != size) Fail(Fault::kOutOfRange, old);
}

}  // namespace

Buffer* NextBuffer(Slot& owner, const BufferType& type, std::size_t count, Room room) noexcept {
  if (room == Room::kFit) return NextSmaller(owner, type);
  if (count > kTooManyBytes) count = kTooManyBytes;

  // Each failure costs a full collection, so there are few tries: all of the surplus, an eighth of
  // it, and none. The last turn only sees whether erasures have made room.
  for (int turn = 0;; ++turn) {
    Buffer* const old = TargetOf<Buffer>(owner);
    const std::size_t size = old != nullptr ? old->size : 0;
    const std::size_t needed = room == Room::kMore ? size + count : count;
    if (needed <= (old != nullptr ? old->capacity : 0)) return nullptr;
    if (turn == 3) break;

    std::size_t surplus = 0;
    if (turn != 2 && (room == Room::kMore || (room == Room::kTryTotal && size != 0))) {
      surplus = SurplusFor(type, size, needed - size) >> (3 * turn);
    }
    if (surplus == 0) turn = 2;
    if (old != nullptr && TryGrowArray(old, needed + surplus)) {
      return nullptr;
    }
    if (Buffer* const next = NewBuffer(owner, type, needed + surplus)) return next;
  }
  if (room != Room::kTryTotal) Fail(Fault::kOutOfMemory);
  return nullptr;
}

void Install(Slot& owner, Buffer* buffer) noexcept {
  Buffer* const old = TargetOf<Buffer>(owner);
  owner.Set(WordOf(buffer));
  if (old != nullptr) Release(old);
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
  const BufferType& type = TypeOfBuffer(buffer);
  const std::size_t size = buffer->size -= count;
  if (type.destroy_each == nullptr) return;
  const Use use(buffer);
  type.destroy_each(PlaceIn(buffer, type, size), count);
  // A destructor may erase, but an insertion could have landed on the dying elements.
  if (buffer->size > size) Fail(Fault::kHeapInDestructor, buffer);
}

void EraseBytes(Buffer* buffer, std::size_t first, std::size_t count) noexcept {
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
  while (count-- != 0) static_cast<Slot*>(first)[count].Take();
}

void DestroyBuffers(void* first, std::size_t count) noexcept {
  while (count-- != 0) Install(static_cast<Slot*>(first)[count], nullptr);
}

void MoveSlots(void* to, void* from, std::size_t count) noexcept {
  for (std::size_t i = 0; i != count; ++i) {
    (::new (static_cast<Slot*>(to) + i) Slot())->Set(static_cast<Slot*>(from)[i].Take());
  }
}

}  // namespace tenure::internal
