#ifndef TENURE_CONTAINERS_DEQUE_HPP_
#define TENURE_CONTAINERS_DEQUE_HPP_

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/sequence.hpp"

namespace tenure {

/// A `std::deque` of one word, whose elements lie in blocks in the collected heap. Most of its
/// members are in `internal::Sequence`, and docs/containers.md lists what differs from the model.
///
/// References survive insertion and erasure at either end. It keeps the blocks that it has emptied
/// until `shrink_to_fit`.
template <typename T>
class Deque : public internal::Sequence<Deque<T>, T, true> {
  using Base = internal::Sequence<Deque<T>, T, true>;

 public:
  using Base::Base;
  constexpr Deque() noexcept = default;
  Deque(std::initializer_list<T> values) : Base(values.begin(), values.end()) {}

  Deque& operator=(std::initializer_list<T> values) {
    this->assign(values);
    return *this;
  }

  TENURE_INTERNAL_FAST void push_front(const T& value) { emplace_front(value); }
  TENURE_INTERNAL_FAST void push_front(T&& value) { emplace_front(internal::MoveOrCopy(value)); }

  template <typename... Args>
  TENURE_INTERNAL_FAST T& emplace_front(Args&&... args) {
    return this->template Emplace<internal::End::kFront>(std::forward<Args>(args)...);
  }

  /// `kOutOfRange` if there is no element.
  TENURE_INTERNAL_ENTRY void pop_front() noexcept {
    auto* const head = static_cast<internal::DequeHead*>(this->BufferWith(0));
    if constexpr (std::is_trivially_destructible_v<T> || internal::kIsLeafHandle<T>) {
      internal::AdmitCaller();
      if constexpr (internal::kIsLeafHandle<T>) {
        internal::EndHandle(*internal::DequeLayout<T>::At(head, 0));
      }
      ++head->first;
      --head->size;
    } else {
      internal::DropFront(head, 1);
    }
  }
};

template <typename T>
Deque(std::size_t, T) -> Deque<T>;
template <typename Iterator, typename = internal::IfIterator<Iterator>>
Deque(Iterator, Iterator) -> Deque<internal::ValueOf<Iterator>>;

template <typename T>
inline constexpr bool kRelocatable<Deque<T>> = true;

namespace internal {
template <typename T>
inline constexpr bool kIsOwningHandle<Deque<T>> = true;
template <typename T>
inline constexpr bool kNeedsDestroying<Deque<T>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_DEQUE_HPP_
