// The one collected object behind a `Vector` or a `String`, and the code that they all share,
// whatever their elements. A `Deque`'s head starts as a buffer does: see blocks.hpp.
//
// Any allocation can run destructors and `OnLowMemory`, and those may erase from any container. So
// a buffer and its size are read again after each one, and a container is whole before any
// element's destructor runs.

#ifndef TENURE_INTERNAL_CONTAINERS_BUFFER_HPP_
#define TENURE_INTERNAL_CONTAINERS_BUFFER_HPP_

#include <cstddef>
#include <cstdint>
#include <new>

#include "tenure/internal/allocate.hpp"
#include "tenure/internal/containers/admit.hpp"
#include "tenure/internal/containers/bytes.hpp"
#include "tenure/internal/containers/element.hpp"
#include "tenure/internal/containers/grip.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// The size is kept here, not in the container, so that a dead buffer can destroy its elements.
struct Buffer {
  std::size_t capacity;
  std::size_t size;
};

/// A buffer whose elements have destructors.
struct OwnedBuffer : Buffer {
  std::uint16_t owners;  // The container, and each copy that is reading from it.
  bool is_reserved;      // The program has been promised that it will be reused.
};

/// What the shared code knows about the elements. It is built without exceptions, so neither
/// function may throw.
struct BufferType : TypeInfo {
  void (*destroy_each)(void* first, std::size_t count);        // Null if that does nothing.
  void (*move_each)(void* to, void* from, std::size_t count);  // Null for bytes.
  void (*drop_back)(Buffer* buffer, std::size_t count);        // See `DropBack`.
  bool holds_handles;
};

enum class End : bool { kBack, kFront };

/// What a request for room means by its `count`.
enum class Room : std::uint8_t {
  kMore,      // So many more elements, and a surplus for later. Failure is `kOutOfMemory`.
  kTotal,     // So many in all. Failure is `kOutOfMemory`.
  kTryTotal,  // The same, but failure changes nothing. Growth gets a surplus too.
  kFit,       // Only the present elements. Failure changes nothing.
};

/// The room beyond what is needed. Doubling keeps the cost of an append constant. A first buffer
/// takes about 16 bytes, as a smaller one would be mostly header.
TENURE_INTERNAL_FAST std::size_t SurplusFor(const BufferType& type, std::size_t size,
                                            std::size_t extra) {
  const std::size_t least = type.size == 1 ? 20 : type.size <= 8 ? 4 : 1;
  const std::size_t step = size > least ? size : least;
  return step > extra ? step - extra : 0;
}

/// Gives an empty buffer for the caller to move the elements to and `Install`, or null if there is
/// nothing more to do.
Buffer* NextBuffer(Slot& owner, const BufferType& type, std::size_t count, Room room) noexcept;

/// Puts `buffer`, which may be null, in the place of the owner's, and destroys the old elements.
void Install(Slot& owner, Buffer* buffer) noexcept;

/// Both, for elements that `type` can move.
void MakeRoom(Slot& owner, const BufferType& type, std::size_t count, Room room) noexcept;

/// The destructor of a container. In a dead object it leaves the elements to the collector.
void DropBuffer(Slot& owner) noexcept;

/// Ends one ownership. The last destroys the elements.
void Release(Buffer* buffer) noexcept;

/// Takes `count` elements off the back, and then destroys them.
TENURE_INTERNAL_FAST void DropBack(Buffer* buffer, std::size_t count) noexcept {
  static_cast<const BufferType&>(TypeOf(buffer)).drop_back(buffer, count);
}

/// Removes `count` elements that move as bytes.
void EraseBytes(Buffer* buffer, std::size_t first, std::size_t count) noexcept;

// What a `BufferType` points to.
void DropBackOfBuffer(Buffer* buffer, std::size_t count) noexcept;
void DestroyDeadElements(void* payload, std::size_t begin, std::size_t end) noexcept;
void DestroySlots(void* first, std::size_t count) noexcept;
void DestroyBuffers(void* first, std::size_t count) noexcept;
void MoveSlots(void* to, void* from, std::size_t count) noexcept;

template <typename T>
void DestroyValues(void* first, std::size_t count) noexcept {
  DestroyEach(static_cast<T*>(first), count);
}

template <typename T>
void MoveValues(void* to, void* from, std::size_t count) noexcept {
  for (std::size_t i = 0; i != count; ++i) {
    ::new (static_cast<void*>(static_cast<T*>(to) + i)) T(std::move(static_cast<T*>(from)[i]));
  }
}

/// Where the elements lie. Every handle has the layout of `Slot`.
template <typename T>
struct BufferLayout {
  using Header = std::conditional_t<std::is_trivially_destructible_v<T>, Buffer, OwnedBuffer>;
  static constexpr std::size_t kOffset = (sizeof(Header) + alignof(T) - 1) & ~(alignof(T) - 1);

  /// The collected object that holds element `index`, and that element or the room for it.
  TENURE_INTERNAL_FAST static const Buffer* HomeOf(const Buffer* buffer, std::size_t) noexcept {
    return buffer;
  }
  TENURE_INTERNAL_FAST static T* At(const Buffer* buffer, std::size_t index) noexcept {
    return reinterpret_cast<T*>(WordOf(buffer) + kOffset) + index;
  }
};

/// What `Vector` and `Deque` share whatever their elements. Its destructor finds their type in the
/// buffer, so that type may be incomplete.
class BufferOwner {
 public:
  TENURE_INTERNAL_FAST std::size_t size() const noexcept {
    return buffer() != nullptr ? buffer()->size : 0;
  }
  TENURE_INTERNAL_FAST std::size_t capacity() const noexcept {
    return buffer() != nullptr ? buffer()->capacity : 0;
  }
  [[nodiscard]] TENURE_INTERNAL_FAST bool empty() const noexcept { return size() == 0; }

  /// Keeps the capacity.
  void clear() noexcept {
    if (!empty()) DropBack(buffer(), size());
  }

 protected:
  constexpr BufferOwner() noexcept : slot_() {}
  TENURE_INTERNAL_FAST BufferOwner(BufferOwner&& other) noexcept : slot_(TakeFrom(other.slot_)) {}

  // `other` may belong to one of the elements, so it is emptied before they are destroyed.
  BufferOwner& operator=(BufferOwner&& other) noexcept {
    Install(slot_, reinterpret_cast<Buffer*>(other.slot_.Take()));
    return *this;
  }

  TENURE_INTERNAL_FAST ~BufferOwner() {
    if (!IsProbing() && buffer() != nullptr) DropBuffer(slot_);
  }

  TENURE_INTERNAL_FAST Buffer* buffer() const noexcept { return TargetOf<Buffer>(slot_); }

  union {
    Slot slot_;  // In a union, so that no second destructor is inlined after `Install`.
  };
};

template <typename T>
constexpr BufferType DescribeElements(std::size_t offset, DestroyElements destroy_dead,
                                      void (*drop_back)(Buffer*, std::size_t)) {
  BufferType type{kNeedsDestroying<T> ? DescribeBuffer<T>(offset, destroy_dead)
                                      : DescribeBuffer<T>(offset, nullptr),
                  nullptr, nullptr, drop_back, kIsHandle<T>};
  type.role = Role::kPart;
  if constexpr (kIsLeafHandle<T>) {
    type.destroy_each = DestroySlots;
  } else if constexpr (kIsOwningHandle<T> && std::is_base_of_v<BufferOwner, T>) {
    type.destroy_each = DestroyBuffers;
  } else if constexpr (!std::is_trivially_destructible_v<T>) {
    type.destroy_each = DestroyValues<T>;
  }
  return type;
}

template <typename T>
constexpr BufferType DescribeVector() {
  BufferType type =
      DescribeElements<T>(BufferLayout<T>::kOffset, DestroyDeadElements, DropBackOfBuffer);
  if constexpr (kIsHandle<T>) {
    type.move_each = MoveSlots;
  } else if constexpr (!kIsBytes<T> && std::is_nothrow_move_constructible_v<T>) {
    type.move_each = MoveValues<T>;
  }
  return type;
}

/// Names a buffer's type, for the GDB script too.
template <typename T>
struct VectorBuffer;
template <typename T>
inline constexpr BufferType kTypeInfo<VectorBuffer<T>> = DescribeVector<T>();

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_BUFFER_HPP_
