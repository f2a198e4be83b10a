// How a `Vector` adds elements of one type to its buffer. An element's constructor may throw, or
// allocate and so set off an erasure from the same container.

#ifndef TENURE_INTERNAL_CONTAINERS_VECTOR_STORAGE_HPP_
#define TENURE_INTERNAL_CONTAINERS_VECTOR_STORAGE_HPP_

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/buffer.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

template <typename T>
class VectorStorage : public BufferOwner {
 protected:
  using Layout = BufferLayout<T>;

  TENURE_INTERNAL_FAST static const BufferType& Type() noexcept {
    CheckElement<T>();
    return kTypeInfo<VectorBuffer<T>>;
  }

  void Grow(std::size_t count, Room room) {
    static_assert(kCanBeMoved<T>,
                  "Growing moves the elements: store Pointers to a type that cannot move");
    if constexpr (kIsBytes<T> || std::is_nothrow_move_constructible_v<T>) {
      MakeRoom(slot_, Type(), count, room);
    } else {
      const Use self(this);
      while (Buffer* const next = NextBuffer(slot_, Type(), count, room)) CopyAllTo(next);
    }
  }

  /// Makes room before a known number of elements are appended.
  TENURE_INTERNAL_FAST void Prepare(std::size_t count, Room room) { Grow(count, room); }

  /// For a constructor. `build(place)` makes each element in turn. None need be movable.
  template <typename Builder>
  void Create(std::size_t count, Builder build) {
    if (count == 0) return;
    Buffer* const own = NextBuffer(slot_, Type(), count, Room::kTotal);
    Install(slot_, own);
    const Use use(own);
    for (std::size_t i = 0; i != count; own->size = ++i) build(Layout::At(own, i));
  }

  template <End kEnd, typename... Args>
  TENURE_INTERNAL_FAST T& Emplace(Args&&... args) {
    if constexpr (kIsBuiltAside<T, Args...>) {
      const Use self(this);
      return EmplaceInPlace<kEnd>(Build<T>(std::forward<Args>(args)...));
    } else {
      return EmplaceInPlace<kEnd>(std::forward<Args>(args)...);
    }
  }

  template <End kEnd, typename... Args>
  TENURE_INTERNAL_FAST T& EmplaceInPlace(Args&&... args) {
    static_assert(kEnd == End::kBack);
    AdmitCaller();
    Buffer* const own = buffer();
    if (!TENURE_INTERNAL_LIKELY(own != nullptr && own->size != own->capacity)) {
      // An argument may be an element, which growing would move or set off the erasure of.
      if constexpr (kBuildsQuietly<T, Args...> && sizeof(T) <= 2 * kWordBytes) {
        return GrowAndEmplace(Build<T>(std::forward<Args>(args)...));
      } else {
        return BuildGrowAndEmplace(std::forward<Args>(args)...);
      }
    }
    const std::size_t count = own->size;
    T* const place = Layout::At(own, count);
    if constexpr (kBuildsQuietly<T, Args...>) {
      BuildQuietly(place, std::forward<Args>(args)...);
    } else {
      const Use self(this);
      const Use use(own);
      BuildAt<T>(place, std::forward<Args>(args)...);
      if (buffer() != own || own->size != count) return EmplaceAgain(own, count, place);
    }
    own->size = count + 1;
    return *place;
  }

  /// Counts `count` more elements, for which there is room, and gives the place of the first.
  T* Extend(std::size_t count) noexcept {
    Buffer* const own = buffer();
    own->size += count;
    return Layout::At(own, own->size - count);
  }

  bool Holds(const void* address) const noexcept {
    return WordOf(address) - WordOf(buffer()) - Layout::kOffset < capacity() * sizeof(T);
  }

 private:
  [[gnu::noinline]] T& GrowAndEmplace(T&& value) {
    const Use self(this);
    Grow(1, Room::kMore);
    return Emplace<End::kBack>(MoveOrCopy(value));
  }

  template <typename... Args>
  [[gnu::noinline]] T& BuildGrowAndEmplace(Args&&... args) {
    const Use self(this);
    return GrowAndEmplace(Build<T>(std::forward<Args>(args)...));
  }

  // The container changed while `built` was being constructed, so that is no longer at its end.
  [[gnu::noinline, gnu::cold]] T& EmplaceAgain(const Buffer* own, std::size_t count, T* built) {
    if (own->size > count) Fail(Fault::kOutOfRange, own);  // An insertion has taken its place.
    return GrowAndEmplace(TakeAndDestroy(built));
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

#endif  // TENURE_INTERNAL_CONTAINERS_VECTOR_STORAGE_HPP_
