// The collected object behind a `Function`.

#ifndef TENURE_INTERNAL_CONTAINERS_CLOSURE_HPP_
#define TENURE_INTERNAL_CONTAINERS_CLOSURE_HPP_

#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/gc/make.hpp"
#include "tenure/internal/containers/captures.hpp"
#include "tenure/internal/containers/element.hpp"
#include "tenure/internal/containers/grip.hpp"

namespace tenure::internal {

/// How an argument crosses the indirect call.
template <typename T>
using Passed = std::conditional_t<std::is_scalar_v<T>, T, T&&>;

template <typename R, typename... Args>
using Invoker = R (*)(void* closure, Passed<Args>...);

template <typename Callable>
inline constexpr bool kMayCaptureAddresses =
    std::is_class_v<Callable> && !std::is_empty_v<Callable> && alignof(Callable) >= alignof(Word);

/// Its members are built one by one. `invoke` comes first, where a `Function` finds it.
template <typename Callable, typename Invoke>
struct Closure {
  Invoke invoke;
  alignas(
      Slot) unsigned char holds[sizeof(Slot)];  // See `HoldsOf`. As bytes, it has no destructor.
  Callable callable;
};

template <typename Callable, typename Invoke>
inline constexpr TypeInfo kTypeInfo<Closure<Callable, Invoke>> =
    WithRole(Role::kClosure, DescribeType<Closure<Callable, Invoke>>());

template <typename Callable, typename R, typename... Args>
R Invoke(void* closure, Passed<Args>... args) {
  // The GDB script learns the closure's type from this variable.
  auto* const typed = static_cast<Closure<Callable, Invoker<R, Args...>>*>(closure);
  Callable& callable = typed->callable;
  if constexpr (std::is_void_v<R>) {
    static_cast<void>(std::invoke(callable, std::forward<Args>(args)...));
  } else {
    return static_cast<R>(std::invoke(callable, std::forward<Args>(args)...));
  }
}

/// Clears the padding too, where it can, or a stale address there would be taken for a capture.
template <typename Callable, typename From>
TENURE_INTERNAL_FAST void BuildCallable(Callable* place, From&& from) {
  if constexpr (kMayCaptureAddresses<Callable> && !std::is_trivially_copyable_v<Callable>) {
    for (std::size_t i = 0; i != sizeof(Callable) / kWordBytes; ++i) {
      reinterpret_cast<volatile AnyWord*>(place)[i] = 0;
    }
  }
  ::new (static_cast<void*>(place)) Callable(std::forward<From>(from));
#if __has_builtin(__builtin_clear_padding)
  if constexpr (kMayCaptureAddresses<Callable> && std::is_trivially_copyable_v<Callable>) {
    __builtin_clear_padding(place);
  }
#endif
}

/// Gives a closure made of `from`, which the caller must store at once, or zero if there is no
/// room.
template <typename R, typename... Args, typename From>
Word MakeClosure(From&& from) {
  using Callable = std::decay_t<From>;
  using Object = Closure<Callable, Invoker<R, Args...>>;
  CheckCollectable<Object>();
  [[maybe_unused]] constexpr std::size_t kWords = sizeof(Callable) / kWordBytes;

  void* payload = nullptr;
  if constexpr (kMayCaptureAddresses<Callable>) {
    payload = AllocateClosure(kTypeInfo<Object>, __builtin_addressof(from), kWords);
  } else {
    payload = AllocateObject(kTypeInfo<Object>, IfFull::kGiveNull);
  }
  if (payload == nullptr) return 0;

  auto* const closure = static_cast<Object*>(payload);
  closure->invoke = Invoke<Callable, R, Args...>;
  {
    // A trivial copy cannot collect.
    using Guard =
        std::conditional_t<std::is_trivially_constructible_v<Callable, From>, void*, Building>;
    [[maybe_unused]] const Guard building(payload);
    Rollback rollback([payload] { Abandon(payload); });
    BuildCallable(__builtin_addressof(closure->callable), std::forward<From>(from));
    rollback.Keep();
  }

  if constexpr (kMayCaptureAddresses<Callable>) {
    const Captures captures{__builtin_addressof(closure->callable), kWords};
    if (HoldsOf(payload).value() != 0) DropUnusedHolds(payload, captures);
    if constexpr (!std::is_nothrow_constructible_v<Callable, From>) {
      // A deep copy may hold other addresses than its original.
      if (!AddHolds(payload, captures)) return 0;
    }
  }
  return WordOf(payload);
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_CLOSURE_HPP_
