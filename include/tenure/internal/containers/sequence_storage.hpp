// How a `Vector` or a `Deque` adds elements of one type to its buffer. An element's constructor may
// throw, or allocate and so set off an erasure from the same container.

#ifndef TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_
#define TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_

#include <cstddef>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/buffer.hpp"
#include "tenure/internal/containers/buffer_iterator.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

enum class End : bool { kBack, kFront };

template <typename T, bool kIsRing>
class SequenceStorage : public BufferOwner {
 protected:
  using Layout = BufferLayout<T, kIsRing>;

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

  TENURE_INTERNAL_FAST static const BufferType& Type() noexcept {
    static_assert(std::is_same_v<T, std::remove_cv_t<T>> && !std::is_array_v<T>,
                  "An element cannot be const or an array: make the container const, or use "
                  "std::array");
    static_assert(std::is_nothrow_destructible_v<T>,
                  "The collector runs the destructor: make it public and noexcept");
    return kTypeInfo<std::conditional_t<kIsRing, DequeBuffer<T>, VectorBuffer<T>>>;
  }

  void Grow(std::size_t count, Room room) {
    static_assert(std::is_move_constructible_v<T> || std::is_copy_constructible_v<T>,
                  "Growing moves the elements: store Pointers to a type that cannot move");
    if constexpr (kIsBytes<T> || std::is_nothrow_move_constructible_v<T>) {
      MakeRoom(slot_, Type(), count, room);
    } else {
      const Use self(this);
      while (Buffer* const next = NextBuffer(slot_, Type(), count, room)) CopyAllTo(next);
    }
  }

  /// For a constructor. `build(place)` makes each element in turn. None need be movable.
  template <typename BuildAt>
  void Create(std::size_t count, BuildAt build) {
    if (count == 0) return;
    Buffer* const own = NextBuffer(slot_, Type(), count, Room::kTotal);
    Install(slot_, own);
    const Use use(own);
    for (std::size_t i = 0; i != count; own->size = ++i) build(Layout::At(own, i));
  }

  template <End kEnd, typename... Args>
  TENURE_INTERNAL_FAST T& Emplace(Args&&... args) {
    Buffer* const own = buffer();
    if (!TENURE_INTERNAL_LIKELY(own != nullptr && own->size != own->capacity)) {
      // An argument may be an element, which growing would move or set off the erasure of.
      if constexpr (kBuildsQuietly<T, Args...> && sizeof(T) <= 2 * kWordBytes) {
        return GrowAndEmplace<kEnd>(Build<T>(std::forward<Args>(args)...));
      } else {
        return BuildGrowAndEmplace<kEnd>(std::forward<Args>(args)...);
      }
    }
    const std::size_t count = own->size;
    T* const place = Layout::At(own, kEnd == End::kFront ? own->capacity - 1 : count);
    if constexpr (kIsHandle<T> && kBuildsQuietly<T, Args...>) {
      // Unlike a constructor, an assignment does not take a slot in an old buffer for a local.
      T* const handle = ::new (static_cast<void*>(place)) T();
      (SlotIn(*handle).Set(ValueToStore(std::forward<Args>(args))), ...);
    } else if constexpr (kBuildsQuietly<T, Args...>) {
      ::new (static_cast<void*>(place)) T(Build<T>(std::forward<Args>(args)...));
    } else {
      const Use self(this);
      const Use use(own);
      ::new (static_cast<void*>(place)) T(Build<T>(std::forward<Args>(args)...));
      if (buffer() != own || own->size != count) return EmplaceAgain<kEnd>(own, count, place);
    }
    own->size = count + 1;
    if constexpr (kEnd == End::kFront) {
      Ring* const ring = static_cast<Ring*>(own);
      ring->head = (ring->head != 0 ? ring->head : ring->capacity) - 1;
      --ring->first;
    }
    return *place;
  }

  /// Appends `count` elements, each built from `args`, none of which may be an element.
  template <typename... Args>
  void AppendCopies(std::size_t count, const Args&... args) {
    if (count == 0) return;
    const Use self(this);
    Grow(count, Room::kMore);
    if constexpr (kIsBytes<T> && !kIsRing && kBuildsQuietly<T, const Args&...>) {
      T* const first = Extend(count);
      for (T* place = first; place != first + count; ++place) {
        ::new (static_cast<void*>(place)) T(args...);
      }
    } else {
      std::size_t added = 0;
      Rollback rollback([&] { TakeBack(added); });
      for (; added != count; ++added) Emplace<End::kBack>(args...);
      rollback.Keep();
    }
  }

  /// Appends a range, which may be of this container's elements. Gives its length.
  template <typename Iterator>
  std::size_t AppendRange(Iterator first, const Iterator& last) {
    if (first == last) return 0;
    const Use self(this);
    if constexpr (kIsAtLeast<Iterator, std::forward_iterator_tag>) {
      const auto count = static_cast<std::size_t>(std::distance(first, last));
      const Use source(AddressIn(first));
      if constexpr (kIsBytes<T> && !kIsRing && kIsRunOf<Iterator, T> &&
                    std::is_trivially_copy_constructible_v<T>) {
        const T* const run = AddressOfRun(first, count);
        Grow(count, Room::kMore);
        MoveBytes(Extend(count), run, count * sizeof(T));
        return count;
      } else {
        // Growing leaves bytes behind in the old buffer, but takes other elements away.
        if constexpr (!kIsBytes<T>) {
          if (count > capacity() - size() && Holds(AddressIn(first))) {
            SequenceStorage copy;
            copy.CreateFromRange(first, last);
            Grow(count, Room::kMore);
            return AppendMoved(copy);
          }
        }
        Grow(count, Room::kMore);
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
      Emplace<End::kBack>(std::move(*Layout::At(from.buffer(), added)));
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
        ::new (place) T(Build<T>(*first));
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
      Grow(count, Room::kTotal);
      if constexpr (kIsBytes<T> && !kIsRing && std::is_trivially_copy_constructible_v<T>) {
        MoveBytes(Extend(count), Layout::At(source, 0), count * sizeof(T));
      } else {
        for (std::size_t i = 0; i != count && source->size == count; ++i) {
          Emplace<End::kBack>(std::as_const(*Layout::At(source, i)));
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

  bool Holds(const void* address) const noexcept {
    return WordOf(address) - WordOf(buffer()) - Layout::kOffset < capacity() * sizeof(T);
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
  // Counts `count` more elements, for which there is room, and gives the place of the first.
  T* Extend(std::size_t count) noexcept {
    Buffer* const own = buffer();
    own->size += count;
    return Layout::At(own, own->size - count);
  }

  void TakeBack(std::size_t count) noexcept {
    if (!empty()) DropBack(buffer(), count < size() ? count : size());
  }

  template <typename Iterator>
  std::size_t AppendEach(Iterator& first, const Iterator& last) {
    std::size_t added = 0;
    Rollback rollback([&] { TakeBack(added); });
    for (; first != last; ++first) {
      Emplace<End::kBack>(*first);
      ++added;
    }
    rollback.Keep();
    return added;
  }

  template <End kEnd>
  [[gnu::noinline]] T& GrowAndEmplace(T&& value) {
    const Use self(this);
    Grow(1, Room::kMore);
    return Emplace<kEnd>(std::move(value));
  }

  template <End kEnd, typename... Args>
  [[gnu::noinline]] T& BuildGrowAndEmplace(Args&&... args) {
    const Use self(this);
    return GrowAndEmplace<kEnd>(Build<T>(std::forward<Args>(args)...));
  }

  // The container changed while `built` was being constructed, so that is no longer at its end.
  template <End kEnd>
  [[gnu::noinline, gnu::cold]] T& EmplaceAgain(const Buffer* own, std::size_t count, T* built) {
    if (own->size > count) Fail(Fault::kOutOfRange, own);  // An insertion has taken its place.
    const auto take = [built] {
      const Rollback destroy([built] { built->~T(); });
      return T(std::move(*built));
    };
    return GrowAndEmplace<kEnd>(take());
  }

  // For elements whose move may throw, and is usually a copy. If something is erased meanwhile,
  // `next` is dropped and the caller starts again.
  void CopyAllTo(Buffer* next) {
    Buffer* const old = buffer();
    const Use use_old(old);
    const Use use_next(next);
    Rollback rollback([next] { DropBack(next, next->size); });
    for (const std::size_t count = size(); next->size != count;) {
      void* const place = Layout::At(next, next->size);
      ::new (place) T(std::move_if_noexcept(*Layout::At(old, next->size)));
      ++next->size;
      if (buffer() != old || old->size != count) {
        if constexpr (!std::is_copy_constructible_v<T>) Fail(Fault::kOutOfRange, old);
        return;
      }
    }
    rollback.Keep();
    Install(slot_, next);
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SEQUENCE_STORAGE_HPP_
