// How a `Deque` adds elements of one type to its blocks. An element's constructor may throw, or
// allocate and so set off an erasure from the same container.

#ifndef TENURE_INTERNAL_CONTAINERS_DEQUE_STORAGE_HPP_
#define TENURE_INTERNAL_CONTAINERS_DEQUE_STORAGE_HPP_

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/blocks.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

template <typename T>
class DequeStorage : public BufferOwner {
 public:
  /// How many elements it can hold before it next allocates, at whichever ends they come and go.
  std::size_t capacity() const noexcept {
    const std::size_t places = BufferOwner::capacity();
    const std::size_t sure = places != 0 ? places - (Layout::kPlaces - 1) : 0;
    return sure > size() ? sure : size();
  }

 protected:
  using Layout = DequeLayout<T>;

  TENURE_INTERNAL_FAST static const DequeType& Type() noexcept {
    CheckElement<T>();
    return kTypeInfo<HeadOfDeque<T>>;
  }

  /// `room` is never `kMore`.
  void Grow(std::size_t count, Room room) noexcept {
    if (room == Room::kFit) return ShrinkBlocks(slot_);
    if (!ReserveBlocks(slot_, Type(), count) && room == Room::kTotal) Fail(Fault::kOutOfMemory);
  }

  /// Before a known number of elements are appended, so that no destructor's comes between them.
  /// A deque that is being assigned to gets a block at a time.
  TENURE_INTERNAL_FAST void Prepare(std::size_t count, Room room) noexcept {
    while (room == Room::kMore && count > capacity() - size()) {
      Grow(count < kTooManyBytes ? size() + count : count, Room::kTotal);
    }
  }

  /// For a constructor. `build(place)` makes each element in turn.
  template <typename Builder>
  void Create(std::size_t count, Builder build) {
    const Use self(this);
    for (std::size_t i = 0; i != count; ++i) {
      if (!HasPlaceAt(End::kBack)) MakePlace(slot_, Type(), End::kBack);
      DequeBlock* const block = Layout::BlockOf(head(), i);
      const Use use(block);
      build(Layout::PlaceIn(block, i));
      Count<End::kBack>(head(), block, i);
    }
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
    AdmitCaller();
    if (!TENURE_INTERNAL_LIKELY(HasPlaceAt(kEnd))) {
      return GrowAndEmplace<kEnd>(std::forward<Args>(args)...);
    }
    DequeHead* const own = head();
    const std::size_t position = own->NextAt(kEnd);
    DequeBlock* const block = Layout::BlockOf(own, position);
    T* const place = Layout::PlaceIn(block, position);
    if constexpr (kBuildsQuietly<T, Args...>) {
      BuildQuietly(place, std::forward<Args>(args)...);
    } else {
      const Use uses[] = {Use(this), Use(own), Use(block)};
      BuildAt<T>(place, std::forward<Args>(args)...);
      if (head() != own || own->NextAt(kEnd) != position || !own->HasPlaceAt(kEnd) ||
          Layout::BlockOf(own, position) != block) {
        return EmplaceAgain<kEnd>(own, place);
      }
    }
    Count<kEnd>(own, block, position);
    return *place;
  }

  bool Holds(const void* address) const noexcept { return IsInBlocks(buffer(), address); }

 private:
  TENURE_INTERNAL_FAST DequeHead* head() const noexcept { return TargetOf<DequeHead>(slot_); }
  TENURE_INTERNAL_FAST bool HasPlaceAt(End end) const noexcept {
    return head() != nullptr && head()->HasPlaceAt(end);
  }

  template <End kEnd>
  TENURE_INTERNAL_FAST static void Count(DequeHead* own, [[maybe_unused]] DequeBlock* block,
                                         std::size_t position) noexcept {
    if constexpr (kNeedsDestroying<T>) block->live |= Bits{1} << position % Layout::kPlaces;
    if constexpr (kEnd == End::kFront) own->first = position;
    ++own->size;
  }

  // An element is built where it will stay, because its constructor may keep `this`. But a `T` that
  // is given may be an element whose erasure the allocation sets off, so that is taken first.
  template <End kEnd, typename... Args>
  [[gnu::noinline]] T& GrowAndEmplace(Args&&... args) {
    const Use self(this);
    if constexpr (sizeof...(Args) == 1 && (std::is_same_v<std::decay_t<Args>, T> && ...) &&
                  kCanBeMoved<T>) {
      T value(std::forward<Args>(args)...);
      MakePlace(slot_, Type(), kEnd);
      return Emplace<kEnd>(MoveOrCopy(value));
    } else {
      MakePlace(slot_, Type(), kEnd);
      return Emplace<kEnd>(std::forward<Args>(args)...);
    }
  }

  // The deque changed while `built` was being constructed, so that is no longer next to its end.
  template <End kEnd>
  [[gnu::noinline, gnu::cold]] T& EmplaceAgain(const DequeHead* own, T* built) {
    if constexpr (kCanBeMoved<T>) {
      for (std::size_t i = 0; i != own->size; ++i) {
        if (Layout::At(own, i) == built) Fail(Fault::kOutOfRange, own);  // An insertion is there.
      }
      return GrowAndEmplace<kEnd>(TakeAndDestroy(built));
    } else {
      Fail(Fault::kOutOfRange, own);
    }
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_DEQUE_STORAGE_HPP_
