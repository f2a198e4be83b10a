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

/// `invoke` comes first, where a `Function` finds it.
template <typename Callable, typename Invoke, bool = kMayCaptureAddresses<Callable>>
struct Closure {
  template <typename From>
  TENURE_INTERNAL_FAST Closure(Invoke invoker, From&& from)
      : invoke(invoker), callable(std::forward<From>(from)) {}

  Invoke invoke;
  Callable callable;
};

template <typename Callable, typename Invoke>
struct Closure<Callable, Invoke, true> {
  // Padding is zeroed, or a stale address in it would be taken for a capture.
  template <typename From>
  TENURE_INTERNAL_FAST Closure(Invoke invoker, From&& from)
      : invoke(invoker), callable((Zero(__builtin_addressof(callable)), std::forward<From>(from))) {
    ::new (static_cast<void*>(holds_bytes)) Slot();
#if __has_builtin(__builtin_clear_padding)
    if constexpr (std::is_trivially_copyable_v<Callable>) {
      __builtin_clear_padding(__builtin_addressof(callable));
    }
#endif
  }

  TENURE_INTERNAL_FAST static void Zero(void* place) noexcept {
    if constexpr (!std::is_trivially_copyable_v<Callable>) {
      for (std::size_t i = 0; i != sizeof(Callable) / kWordBytes; ++i) {
        static_cast<volatile AnyWord*>(place)[i] = 0;
      }
    }
  }

  Slot& holds() noexcept { return *reinterpret_cast<Slot*>(holds_bytes); }

  Invoke invoke;
  alignas(Slot) unsigned char holds_bytes[sizeof(Slot)];  // As bytes, it needs no destructor.
  Callable callable;
};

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

/// Gives a closure made of `from`, which the caller must store at once, or zero if there is no
/// room.
template <typename R, typename... Args, typename From>
TENURE_INTERNAL_ENTRY Word MakeClosure(From&& from) {
  using Callable = std::decay_t<From>;
  using Object = Closure<Callable, Invoker<R, Args...>>;
  CheckCollectable<Object>();
  [[maybe_unused]] constexpr std::size_t kWords = sizeof(Callable) / kWordBytes;

  // The holds come first, because nothing else may be keeping their objects alive.
  [[maybe_unused]] Slot holds;
  if constexpr (kMayCaptureAddresses<Callable>) {
    const Captures originals{__builtin_addressof(from), kWords};
    if (MayLeadIntoHeap<kWords>(originals.begin) && !HoldCaptured(holds, originals)) return 0;
  }

  auto* const closure =
      static_cast<Object*>(Allocate<Object>(GranulesFor(sizeof(Object)), IfFull::kGiveNull));
  if (closure == nullptr) return 0;
  {
    // A trivial copy cannot collect.
    using Guard = std::conditional_t<std::is_trivially_constructible_v<Callable, From>, Word, Use>;
    [[maybe_unused]] const Guard building(Use::HalfBuilt(closure));
    Rollback rollback([closure] { Abandon(closure); });
    ::new (static_cast<void*>(closure))
        Object(Invoke<Callable, R, Args...>, std::forward<From>(from));
    rollback.Keep();
  }

  if constexpr (kMayCaptureAddresses<Callable>) {
    const Captures captures{__builtin_addressof(closure->callable), kWords};
    if (holds.value() != 0) KeepCaptured(holds, closure->holds(), captures);
    if constexpr (!std::is_nothrow_constructible_v<Callable, From>) {
      // A deep copy may hold other addresses than its original.
      const Use use(closure);
      if (!HoldCaptured(closure->holds(), captures)) return 0;
    }
  }
  return WordOf(closure);
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_CLOSURE_HPP_
