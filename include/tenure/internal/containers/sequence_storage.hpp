// How a `Vector` or a `Deque` appends and copies many elements. An element's constructor may throw,
// or allocate and so set off an erasure from either container.

#ifndef TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_
#define TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_

#include <cstddef>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/buffer_iterator.hpp"
#include "tenure/internal/containers/deque_storage.hpp"
#include "tenure/internal/containers/vector_storage.hpp"

namespace tenure::internal {

template <typename T, bool kIsDeque>
using StorageOf = std::conditional_t<kIsDeque, DequeStorage<T>, VectorStorage<T>>;

template <typename T, bool kIsDeque>
class SequenceStorage : public StorageOf<T, kIsDeque> {
  using Base = StorageOf<T, kIsDeque>;

 public:
  using Base::capacity;
  using Base::clear;
  using Base::empty;
  using Base::size;

 protected:
  using Base::buffer;
  using Base::Create;
  using Base::Holds;
  using Base::Prepare;
  using Layout = LayoutOf<T, kIsDeque>;

  /// Keeps a buffer's elements from being destroyed with their container while they are copied.
  class Borrowed {
   public:
    explicit Borrowed(Buffer* buffer) noexcept : use_(buffer), buffer_(buffer) {
      if constexpr (!std::is_trivially_destructible_v<T>) {
        if (buffer != nullptr) ++static_cast<OwnedBuffer*>(buffer)->owners;
      }
    }
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;
    ~Borrowed() {
      if constexpr (!std::is_trivially_destructible_v<T>) {
        if (buffer_ != nullptr) Release(buffer_);
      }
    }

   private:
    Use use_;
    Buffer* buffer_;
  };

  /// Appends `count` elements, each built from `args`, none of which may be an element.
  template <typename... Args>
  void AppendCopies(std::size_t count, const Args&... args) {
    if (count == 0) return;
    const Use self(this);
    Prepare(count, Room::kMore);
    if constexpr (kIsBytes<T> && !kIsDeque && kBuildsQuietly<T, const Args&...>) {
      T* const first = this->Extend(count);
      for (T* place = first; place != first + count; ++place) {
        ::new (static_cast<void*>(place)) T(args...);
      }
    } else {
      std::size_t added = 0;
      Rollback rollback([&] { TakeBack(added); });
      for (; added != count; ++added) this->template Emplace<End::kBack>(args...);
      rollback.Keep();
    }
  }

  /// The same for copies of a value that may be an element. That is copied first, and the copy
  /// becomes the last of the new elements.
  void AppendRepeated(std::size_t count, const T& value) {
    if (count == 0) return;
    const Use self(this);
    T last(value);
    Prepare(count, Room::kMore);
    AppendCopies(count - 1, last);
    Rollback rollback([&] { TakeBack(count - 1); });
    this->template Emplace<End::kBack>(MoveOrCopy(last));
    rollback.Keep();
  }

  /// Appends a range, which may be of this container's elements. Gives its length.
  template <typename Iterator>
  std::size_t AppendRange(Iterator first, const Iterator& last) {
    if (first == last) return 0;
    const Use self(this);
    if constexpr (kIsAtLeast<Iterator, std::forward_iterator_tag>) {
      const auto count = static_cast<std::size_t>(std::distance(first, last));
      const Use source(AddressIn(first));
      if constexpr (kIsBytes<T> && !kIsDeque && kIsRunOf<Iterator, T> &&
                    std::is_trivially_copy_constructible_v<T>) {
        const T* const run = AddressOfRun(first, count);
        Prepare(count, Room::kMore);
        MoveBytes(this->Extend(count), run, count * sizeof(T));
        return count;
      } else {
        // A vector's growth leaves bytes behind in the old buffer, but takes other elements away.
        if constexpr (!kIsBytes<T> && !kIsDeque) {
          if (count > capacity() - size() && Holds(AddressIn(first))) {
            SequenceStorage copy;
            copy.CreateFromRange(first, last);
            Prepare(count, Room::kMore);
            return AppendMoved(copy);
          }
        }
        Prepare(count, Room::kMore);
        return AppendEach(first, last);
      }
    } else {
      return AppendEach(first, last);
    }
  }

  std::size_t AppendMoved(SequenceStorage& from) {
    const Use use(from.buffer());
    std::size_t added = 0;
    Rollback rollback([&] { TakeBack(added); });
    for (; added != from.size(); ++added) {
      this->template Emplace<End::kBack>(MoveOrCopy(*Layout::At(from.buffer(), added)));
    }
    rollback.Keep();
    return added;
  }

  template <typename Iterator>
  void CreateFromRange(Iterator first, const Iterator& last) {
    if constexpr (kIsAtLeast<Iterator, std::forward_iterator_tag>) {
      if (first == last) return;
      const Use source(AddressIn(first));
      Create(static_cast<std::size_t>(std::distance(first, last)), [&](void* place) {
        BuildAt<T>(place, *first);
        ++first;
      });
    } else {
      AppendEach(first, last);
    }
  }

  /// Replaces the elements with copies of those in `source`, which is not this container's buffer.
  void CopyFrom(Buffer* source) {
    const Use self(this);
    const Borrowed borrowed(source);
    for (;;) {
      clear();
      const std::size_t count = source != nullptr ? source->size : 0;
      if (count == 0) return;
      Prepare(count, Room::kTotal);
      if constexpr (kIsBytes<T> && !kIsDeque && std::is_trivially_copy_constructible_v<T>) {
        MoveBytes(this->Extend(count), Layout::At(source, 0), count * sizeof(T));
      } else {
        for (std::size_t i = 0; i != count && source->size == count; ++i) {
          this->template Emplace<End::kBack>(std::as_const(*Layout::At(source, i)));
        }
      }
      if (source->size == count) return;  // Or something was erased from it meanwhile.
    }
  }

  /// Whether an assignment of `count` elements goes into this buffer. Elements that can own
  /// containers may own the source, or be owned by it, so they go to a new one unless the program
  /// has reserved this.
  bool AssignsInPlace(std::size_t count) const noexcept {
    if (count > capacity()) return false;
    if constexpr (std::is_trivially_destructible_v<T> || kIsLeafHandle<T>) {
      return true;
    } else {
      return count == 0 || static_cast<const OwnedBuffer*>(buffer())->is_reserved;
    }
  }

  void NoteReserved() noexcept {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      if (buffer() != nullptr) static_cast<OwnedBuffer*>(buffer())->is_reserved = true;
    }
  }

  /// Where the element at `i` lies, or null if the iterator makes values as it goes.
  template <typename Iterator>
  static const void* AddressIn(const Iterator& i) {
    if constexpr (std::is_reference_v<decltype(*std::declval<Iterator&>())>) {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `*` may not be const.
      Iterator copy = i;
      auto&& element = *copy;
      return const_cast<const void*>(
          static_cast<const volatile void*>(__builtin_addressof(element)));
    } else {
      return nullptr;
    }
  }

 private:
  void TakeBack(std::size_t count) noexcept {
    if (!empty()) DropBack(buffer(), count < size() ? count : size());
  }

  template <typename Iterator>
  std::size_t AppendEach(Iterator& first, const Iterator& last) {
    std::size_t added = 0;
    Rollback rollback([&] { TakeBack(added); });
    for (; first != last; ++first) {
      this->template Emplace<End::kBack>(*first);
      ++added;
    }
    rollback.Keep();
    return added;
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_
