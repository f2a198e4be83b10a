// Moves elements within a buffer, to make or close a gap. Every handle is moved as a `Slot`, so
// they all share one instantiation.

#ifndef TENURE_INTERNAL_CONTAINERS_SHUFFLE_HPP_
#define TENURE_INTERNAL_CONTAINERS_SHUFFLE_HPP_

#include <cstddef>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/blocks.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

template <typename T, bool kIsDeque>
class Shuffle {
 public:
  /// Moves the first `by` of the `count` elements at `first` to the end of those.
  static void Rotate(Buffer* buffer, std::size_t first, std::size_t count, std::size_t by) {
    if (by == 0 || by == count) return;
    const Use use(buffer);
    T spare(Movable(*At(buffer, first)));
    if constexpr (kIsBytes<T> && !kIsDeque) {
      if (by == count - 1) {
        T* const elements = At(buffer, first);
        MoveBytes(__builtin_addressof(spare), elements + by, sizeof(T));
        MoveBytes(elements + 1, elements, by * sizeof(T));
        return MoveBytes(elements, __builtin_addressof(spare), sizeof(T));
      }
    }
    Cycle(buffer, first, count, by, spare);
  }

  /// Removes and destroys `count` elements at `first`. A deque closes the gap from its nearer end.
  ///
  /// Assigning over an element would release what it owns while its neighbours are in disorder.
  /// With `kSpare` it is carried to the end instead, and destroyed there.
  template <bool kSpare>
  static void Erase(Buffer* buffer, std::size_t first, std::size_t count) {
    const Use use(buffer);
    const std::size_t size = buffer->size;
    const std::size_t after = size - first - count;
    if (kIsDeque && first < after) {
      if constexpr (kSpare) {
        if (first != 0) {
          T spare(Movable(*At(buffer, 0)));
          Cycle(buffer, 0, first + count, first, spare);
          return DropFront(buffer, count);
        }
      } else {
        for (std::size_t i = first; i-- != 0;) {
          Assign(buffer, size, *At(buffer, i + count), *At(buffer, i));
        }
      }
      return DropFront(buffer, count);
    }

    if constexpr (kSpare) {
      if (after != 0) {
        T spare(Movable(*At(buffer, first)));
        Cycle(buffer, first, count + after, count, spare);
        return DropBack(buffer, count);
      }
    } else {
      for (std::size_t i = first; i != first + after; ++i) {
        Assign(buffer, size, *At(buffer, i), *At(buffer, i + count));
      }
    }
    DropBack(buffer, count);
  }

 private:
  TENURE_INTERNAL_FAST static T* At(const Buffer* buffer, std::size_t index) noexcept {
    return LayoutOf<T, kIsDeque>::At(buffer, index);
  }

  // Overwriting a slot is much cheaper than emptying it and filling it again.
  TENURE_INTERNAL_FAST static auto&& Movable(T& element) noexcept {
    if constexpr (std::is_same_v<T, Slot>) {
      return static_cast<const T&>(element);
    } else {
      return MoveOrCopy(element);
    }
  }

  // An assignment that allocates can set off an erasure, which would find the elements in disorder.
  TENURE_INTERNAL_FAST static void Assign(const Buffer* buffer, std::size_t size, T& to, T& from) {
    to = Movable(from);
    if constexpr (!std::is_same_v<T, Slot> && !std::is_trivially_move_assignable_v<T>) {
      if (buffer->size != size) Fail(Fault::kOutOfRange, buffer);
    }
  }

  // The rotation, one cycle of it after another, in which each element moves once. `spare` starts
  // with the first element's value.
  static void Cycle(Buffer* buffer, std::size_t first, std::size_t count, std::size_t by,
                    T& spare) {
    const std::size_t size = buffer->size;
    if (first + count > size) Fail(Fault::kOutOfRange, buffer);
    for (std::size_t start = 0, left = count;;) {
      std::size_t hole = start;
      for (;;) {
        const std::size_t next = hole + by < count ? hole + by : hole + by - count;
        --left;
        if (next == start) break;
        Assign(buffer, size, *At(buffer, first + hole), *At(buffer, first + next));
        hole = next;
      }
      Assign(buffer, size, *At(buffer, first + hole), spare);
      if (left == 0) return;
      Assign(buffer, size, spare, *At(buffer, first + ++start));
    }
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SHUFFLE_HPP_
