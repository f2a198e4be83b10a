#ifndef TENURE_GC_MAKE_HPP_
#define TENURE_GC_MAKE_HPP_

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/gc/array.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure {
namespace internal {

template <typename T>
constexpr void CheckCollectable() {
  static_assert(alignof(T) <= kGranuleBytes,
                "The heap aligns to max_align_t at most: make this type static, or align a pinned "
                "byte array by hand");
  static_assert(std::is_nothrow_destructible_v<T>,
                "The collector runs the destructor: make it public and noexcept");
}

/// Keeps an object alive and in place while it is built. Around a constructor that calls nothing,
/// the compiler removes nearly all of this.
class Rooted : Unfinished {
 public:
  TENURE_INTERNAL_FAST explicit Rooted(void* object) : Unfinished{heap_state.unfinished, object} {
    ListLocal<const Unfinished>(heap_state.unfinished, this);
  }
  Rooted(const Rooted&) = delete;
  Rooted& operator=(const Rooted&) = delete;
  TENURE_INTERNAL_FAST ~Rooted() { heap_state.unfinished = outer; }
};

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
TENURE_INTERNAL_FAST Pointer<T> New(IfFull if_full, Args&&... args) {
  static_assert(!std::is_array_v<T>, "Make builds one object: call MakeArray<T>(n)");
  using Object = std::remove_cv_t<T>;
  CheckCollectable<Object>();

  void* const payload = Allocate<Object>(GranulesFor(sizeof(T)), if_full);
  if (payload != nullptr) {
    // A trivial constructor cannot collect.
    using Guard =
        std::conditional_t<std::is_trivially_constructible_v<Object, Args...>, void*, Rooted>;
    [[maybe_unused]] const Guard rooted(payload);
    Progress<Object> progress{payload, static_cast<Object*>(payload), 1};
    if constexpr (std::is_aggregate_v<Object> && !std::is_constructible_v<Object, Args...>) {
      ::new (payload) Object{std::forward<Args>(args)...};
    } else {
      ::new (payload) Object(std::forward<Args>(args)...);
    }
    progress.built = 1;
  }
  return Access::Wrap<Pointer<T>>(payload);
}

enum class Elements : bool { kDefaultInitialised, kValueInitialised };

template <typename T, Elements kElements>
TENURE_INTERNAL_FAST Pointer<T[]> NewArray(IfFull if_full, std::size_t count) {
  using Element = std::remove_cv_t<T>;
  using Layout = ArrayLayout<Element>;
  CheckCollectable<Element>();

  // A count that would overflow asks for more than any heap has instead.
  constexpr std::size_t kTooMany = (std::size_t{1} << 30) / sizeof(T) + 1;
  const std::size_t bytes = Layout::kOffset + (count < kTooMany ? count : kTooMany) * sizeof(T);
  void* const payload = Allocate<Element[]>(GranulesFor(bytes), if_full);
  if (payload != nullptr) {
    ::new (payload) std::size_t(count);
    if constexpr (kElements == Elements::kValueInitialised ||
                  !std::is_trivially_default_constructible_v<Element>) {
      const Rooted rooted(payload);
      Element* const elements = Layout::Elements(reinterpret_cast<Word>(payload));
      for (Progress<Element> progress{payload, elements, count}; progress.built != count;
           ++progress.built) {
        void* const element = elements + progress.built;
        if constexpr (kElements == Elements::kValueInitialised) {
          ::new (element) Element();
        } else {
          ::new (element) Element;
        }
      }
    }
  }
  return Access::Wrap<Pointer<T[]>>(payload);
}

}  // namespace internal

/// Allocates a `T`, collecting first if it must, and constructs it from `args`. If a full
/// collection leaves no room it is `kOutOfMemory`, and gives null should `OnFault` return.
template <typename T, typename... Args>
TENURE_INTERNAL_FAST Pointer<T> Make(Args&&... args) {
  return internal::New<T>(internal::IfFull::kFault, std::forward<Args>(args)...);
}

/// As `Make`, but gives null without a fault.
template <typename T, typename... Args>
TENURE_INTERNAL_FAST Pointer<T> TryMake(Args&&... args) {
  return internal::New<T>(internal::IfFull::kGiveNull, std::forward<Args>(args)...);
}

/// As `Make`, for `count` value-initialised elements. A count that overflows is `kOutOfMemory` too.
template <typename T>
TENURE_INTERNAL_FAST Pointer<T[]> MakeArray(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kValueInitialised>(IfFull::kFault, count);
}

/// As `MakeArray`, but gives null without a fault.
template <typename T>
TENURE_INTERNAL_FAST Pointer<T[]> TryMakeArray(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kValueInitialised>(IfFull::kGiveNull, count);
}

/// As `MakeArray`, but leaves trivial elements uninitialised.
template <typename T>
TENURE_INTERNAL_FAST Pointer<T[]> MakeArrayForOverwrite(std::size_t count) {
  using namespace internal;
  return NewArray<T, Elements::kDefaultInitialised>(IfFull::kFault, count);
}

}  // namespace tenure

#endif  // TENURE_GC_MAKE_HPP_
