#ifndef TENURE_GC_MAKE_HPP_
#define TENURE_GC_MAKE_HPP_

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/gc/array.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/internal/allocate.hpp"
#include "tenure/internal/use.hpp"
#include "tenure/internal/zeroing.hpp"

namespace tenure {
namespace internal {

template <typename T>
constexpr void CheckCollectable() {
  static_assert(std::is_nothrow_destructible_v<T>,
                "The collector runs the destructor: make it public and noexcept");
}

/// If a constructor throws, this undoes the ones that did not.
template <typename T>
struct Progress {
  TENURE_INTERNAL_FAST ~Progress() {
    if (built == count) return;
    DestroyEach(elements, built);
    Abandon(payload);
  }

  void* payload;
  T* elements;
  std::size_t count;
  std::size_t built = 0;
};

template <typename T, typename... Args>
inline Pointer<T> New(IfFull if_full, Args&&... args) {
  static_assert(!std::is_array_v<T>, "Make builds one object: call MakeArray<T>(n)");
  using Plain = std::remove_cv_t<T>;
  CheckCollectable<Plain>();

  void* const payload = Allocate<Plain>(GranulesFor(sizeof(T)), if_full);
  constexpr bool kMayBeZero = sizeof...(Args) == 0 && std::is_aggregate_v<Plain>;
  using Words = std::make_index_sequence<kMayBeZero ? WordsToZero(sizeof(T)) : 0>;
  bool is_zero = false;
  if (payload != nullptr) {
    // A trivial constructor cannot collect.
    using Guard =
        std::conditional_t<std::is_trivially_constructible_v<Plain, Args...>, void*, Building>;
    [[maybe_unused]] const Guard building(payload);
    Progress<Plain> progress{payload, static_cast<Plain*>(payload), 1};
    if constexpr (std::is_aggregate_v<Plain> && !std::is_constructible_v<Plain, Args...>) {
      ::new (payload) Plain{std::forward<Args>(args)...};
    } else {
      ::new (payload) Plain(std::forward<Args>(args)...);
    }
    progress.built = 1;
    is_zero = IsKnownZero(static_cast<AnyWord*>(payload), Words());
  }
  // Not before the guard has gone, or the compiler could not remove that.
  if (is_zero) ZeroAgain(payload, Words());
  return Access::WrapInline<Pointer<T>>(payload);
}

enum class Elements : bool { kDefaultInitialised, kValueInitialised };

/// Constructs the elements of the array that is being built in `payload`.
template <Elements kElements, typename T>
inline void ConstructElements(void* payload, T* elements, std::size_t count) {
  using Scalar = std::remove_all_extents_t<T>;
  if constexpr (kElements == Elements::kValueInitialised &&
                (std::is_arithmetic_v<Scalar> || std::is_enum_v<Scalar>)) {
    ZeroWords(elements, count * sizeof(T));
  } else if constexpr (kElements == Elements::kValueInitialised ||
                       !std::is_trivially_default_constructible_v<T>) {
    const Building building(payload);
    for (Progress<T> progress{payload, elements, count}; progress.built != count;
         ++progress.built) {
      void* const element = elements + progress.built;
      if constexpr (kElements == Elements::kValueInitialised) {
        ::new (element) T();
      } else {
        ::new (element) T;
      }
    }
  }
}

/// The bytes of `count` elements, or more than any heap has if that would overflow.
template <typename T>
constexpr std::size_t BytesOf(std::size_t count) {
  constexpr std::size_t kTooMany = kTooManyBytes / sizeof(T) + 1;
  return (count < kTooMany ? count : kTooMany) * sizeof(T);
}

template <typename T, Elements kElements>
inline Pointer<T[]> NewArray(IfFull if_full, std::size_t count) {
  using Element = std::remove_cv_t<T>;
  using Layout = ArrayLayout<Element>;
  CheckCollectable<Element>();

  void* const payload =
      Allocate<Element[]>(GranulesFor(Layout::kOffset + BytesOf<T>(count)), if_full);
  if (payload != nullptr) {
    ::new (payload) std::size_t(count);
    ConstructElements<kElements>(payload, Layout::Elements(reinterpret_cast<Word>(payload)), count);
  }
  return Access::WrapInline<Pointer<T[]>>(payload);
}

}  // namespace internal

/// Allocates a `T`, collecting first if it must, and constructs it from `args`. If a full
/// collection leaves no room it is `kOutOfMemory`, and gives null should `OnFault` return.
template <typename T, typename... Args>
inline Pointer<T> Make(Args&&... args) {
  return internal::New<T>(internal::IfFull::kFault, std::forward<Args>(args)...);
}

/// As `Make`, but gives null without a fault.
template <typename T, typename... Args>
inline Pointer<T> TryMake(Args&&... args) {
  return internal::New<T>(internal::IfFull::kGiveNull, std::forward<Args>(args)...);
}

/// As `Make`, for `count` value-initialised elements. A count that overflows is `kOutOfMemory` too.
template <typename T>
inline Pointer<T[]> MakeArray(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kValueInitialised>(IfFull::kFault, count);
}

/// As `MakeArray`, but gives null without a fault.
template <typename T>
inline Pointer<T[]> TryMakeArray(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kValueInitialised>(IfFull::kGiveNull, count);
}

/// As `MakeArray`, but leaves trivial elements uninitialised.
template <typename T>
inline Pointer<T[]> MakeArrayForOverwrite(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kDefaultInitialised>(IfFull::kFault, count);
}

}  // namespace tenure

#endif  // TENURE_GC_MAKE_HPP_
