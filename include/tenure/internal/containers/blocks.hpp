// The collected objects behind a `Deque`, and the code that all deques share.
//
// The elements lie in blocks of one size, and never leave them when either end grows. Each has a
// position, which counts on for ever and wraps around zero. A position's high bits number its
// block, and that number's low bits choose an entry of the index.
//
//     head ──► index ──► [ . . a b ] [ c d e f ] [ g . . . ] [ . . . . ]
//                          ▲   ▲                     ▲                  ▲
//                        low   first        first + size          low + capacity
//
// An end that has no place left takes an unused block from the other end, or else a new one. An
// index that is nearly full fills its successor a few entries at a time.

#ifndef TENURE_INTERNAL_CONTAINERS_BLOCKS_HPP_
#define TENURE_INTERNAL_CONTAINERS_BLOCKS_HPP_

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tenure/internal/containers/buffer.hpp"

namespace tenure::internal {

/// The start of a block.
struct DequeBlock {
  std::size_t capacity;
  Bits live;  // Which places hold an element. Only a block whose elements have destructors has it.
};

struct BlockIndex {
  /// An entry outside the deque's positions is null, or repeats one of its blocks.
  TENURE_INTERNAL_FAST Slot& EntryFor(std::size_t block_number) noexcept {
    return reinterpret_cast<Slot*>(this + 1)[block_number & (entries - 1)];
  }

  std::size_t entries;  // A power of two.
};

/// Its `capacity` counts the places of all its blocks.
struct DequeHead : OwnedBuffer {
  TENURE_INTERNAL_FAST bool HasPlaceAt(End end) const noexcept {
    return end == End::kFront ? first != low : first + size - low != capacity;
  }

  /// The position of the next element at this end.
  TENURE_INTERNAL_FAST std::size_t NextAt(End end) const noexcept {
    return end == End::kFront ? first - 1 : first + size;
  }

  std::size_t first;
  std::size_t low;
  Slot index;
  Slot larger;         // The index's successor.
  std::size_t copied;  // How many entries that has taken over.
};

struct DequeType : BufferType {
  const BufferType* block;
  std::uint8_t shift;  // A block has two to this power of places.
};

/// Makes a place for one more element at this end. Failure is `kOutOfMemory`.
void MakePlace(Slot& owner, const DequeType& type, End end) noexcept;

/// Stocks enough blocks for `count` elements, wherever in a block the first of them lies. If it
/// gives false, nothing has changed.
bool ReserveBlocks(Slot& owner, const DequeType& type, std::size_t count) noexcept;

/// Drops the unused blocks, if there is room for a new index.
void ShrinkBlocks(Slot& owner) noexcept;

/// Takes `count` elements off the front, and then destroys them.
void DropFront(Buffer* deque, std::size_t count) noexcept;

/// Removes `count` elements that move as bytes, and closes the gap from its nearer end.
void EraseBytesInBlocks(Buffer* deque, std::size_t first, std::size_t count) noexcept;

bool IsInBlocks(const Buffer* deque, const void* address) noexcept;

// What a `DequeType` points to.
void DropBackOfBlocks(Buffer* deque, std::size_t count) noexcept;
void DestroyDeadBlock(void* payload, std::size_t begin, std::size_t end) noexcept;

/// Where the elements lie. Every handle has the layout of `Slot`.
template <typename T>
struct DequeLayout {
  static constexpr bool kHasLiveBits = !std::is_trivially_destructible_v<T>;
  static constexpr std::size_t kOffset =
      ((kHasLiveBits ? sizeof(DequeBlock) : kWordBytes) + alignof(T) - 1) & ~(alignof(T) - 1);

  // A block has up to 24 words of elements. Larger ones would waste more in a short queue, and
  // smaller ones would be mostly header.
  static constexpr std::uint8_t Shift() {
    std::uint8_t shift = 0;
    while ((sizeof(T) << (shift + 1)) <= 24 * kWordBytes && (!kHasLiveBits || shift != 5)) ++shift;
    return shift;
  }
  static constexpr std::uint8_t kShift = Shift();
  static constexpr std::size_t kPlaces = std::size_t{1} << kShift;

  TENURE_INTERNAL_FAST static DequeBlock* BlockOf(const Buffer* deque,
                                                  std::size_t position) noexcept {
    auto* const index = TargetOf<BlockIndex>(static_cast<const DequeHead*>(deque)->index);
    return TargetOf<DequeBlock>(index->EntryFor(position >> kShift));
  }
  TENURE_INTERNAL_FAST static T* PlaceIn(const DequeBlock* block, std::size_t position) noexcept {
    return reinterpret_cast<T*>(WordOf(block) + kOffset) + position % kPlaces;
  }

  /// The collected object that holds element `index`, and that element.
  TENURE_INTERNAL_FAST static DequeBlock* HomeOf(const Buffer* deque, std::size_t index) noexcept {
    return BlockOf(deque, FirstPosition(deque) + index);
  }
  TENURE_INTERNAL_FAST static T* At(const Buffer* deque, std::size_t index) noexcept {
    return PlaceIn(HomeOf(deque, index), FirstPosition(deque) + index);
  }

  /// The front element's position, as iterators count. The deque must not be null.
  TENURE_INTERNAL_FAST static std::size_t FirstPosition(const Buffer* deque) noexcept {
    return static_cast<const DequeHead*>(deque)->first;
  }
};

template <typename T, bool kIsDeque>
using LayoutOf = std::conditional_t<kIsDeque, DequeLayout<T>, BufferLayout<T>>;

/// These name the types of a deque's objects, for the GDB script too.
template <typename T>
struct BlockOfDeque;
template <typename T>
inline constexpr BufferType kTypeInfo<BlockOfDeque<T>> =
    DescribeElements<T>(DequeLayout<T>::kOffset, DestroyDeadBlock, nullptr);

template <typename T>
constexpr DequeType DescribeDeque() {
  const BufferType& block = kTypeInfo<BlockOfDeque<T>>;
  return {{DescribeHeadOf(sizeof(DequeHead)), block.destroy_each, nullptr, DropBackOfBlocks, false},
          &block,
          DequeLayout<T>::kShift};
}

template <typename T>
struct HeadOfDeque;
template <typename T>
inline constexpr DequeType kTypeInfo<HeadOfDeque<T>> = DescribeDeque<T>();

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_BLOCKS_HPP_
