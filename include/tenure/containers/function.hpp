#ifndef TENURE_CONTAINERS_FUNCTION_HPP_
#define TENURE_CONTAINERS_FUNCTION_HPP_

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/admit.hpp"
#include "tenure/internal/containers/closure.hpp"

namespace tenure {

template <typename Signature>
class Function;

namespace internal {

template <typename Signature>
inline constexpr bool kIsLeafHandle<Function<Signature>> = true;
template <typename Signature>
inline constexpr bool kNeedsDestroying<Function<Signature>> = false;

/// Whether a `T` can be null, and so stand for no function. `Function` and `std::function` are
/// known by their shape, because a freestanding build does not declare the latter.
template <typename T, typename = void>
inline constexpr bool kMayBeNull = std::is_pointer_v<T> || std::is_member_pointer_v<T>;
template <template <typename> class Wrapper, typename Signature>
inline constexpr bool kMayBeNull<
    Wrapper<Signature>, decltype(void(std::declval<const Wrapper<Signature>&>() == nullptr))> =
    std::is_function_v<Signature>;

/// Only its type is used: the signature of a call operator.
template <typename R, typename Class, bool kNoexcept, typename... Args>
auto SignatureOf(R (Class::*)(Args...) noexcept(kNoexcept)) -> R (*)(Args...);
template <typename R, typename Class, bool kNoexcept, typename... Args>
auto SignatureOf(R (Class::*)(Args...) const noexcept(kNoexcept)) -> R (*)(Args...);

}  // namespace internal

/// A `std::function` of one word, whose closure is a collected object. Copies share it, so captures
/// may be move-only, and the collector destroys it once no copy is left.
///
/// A captured raw pointer or reference into a collected object, such as `this`, keeps that object
/// alive and in place. Capture a `Pointer` to let it move.
template <typename R, typename... Args>
class Function<R(Args...)> {
  template <typename From>
  using IfCallable = std::enable_if_t<
      std::conjunction_v<std::negation<std::is_base_of<Function, std::decay_t<From>>>,
                         std::is_invocable_r<R, std::decay_t<From>&, Args...>>>;

 public:
  using result_type = R;

  constexpr Function() noexcept = default;
  constexpr Function(std::nullptr_t) noexcept {}

  /// If there is no room it is `kOutOfMemory`, and halts.
  template <typename From, typename = IfCallable<From>>
  TENURE_INTERNAL_FAST Function(From&& callable)
      : Function(internal::IfFull::kFault, std::forward<From>(callable)) {}

  TENURE_INTERNAL_FAST Function(const Function&) noexcept = default;
  TENURE_INTERNAL_FAST Function(Function&& other) noexcept
      : slot_(internal::TakeFrom(other.slot_)) {}
  TENURE_INTERNAL_FAST Function& operator=(const Function&) noexcept = default;
  TENURE_INTERNAL_FAST Function& operator=(Function&&) noexcept = default;
  TENURE_INTERNAL_FAST ~Function() = default;

  /// As the constructor, but gives an empty one if there is no room, and leaves `callable` as it
  /// was.
  template <typename From, typename = IfCallable<From>>
  [[nodiscard]] static Function Try(From&& callable) {
    return Function(internal::IfFull::kGiveNull, std::forward<From>(callable));
  }
  [[nodiscard]] static Function Try(const Function& function) noexcept { return function; }

  Function& operator=(std::nullptr_t) noexcept {
    slot_.Set(0);
    return *this;
  }
  template <typename From, typename = IfCallable<From>>
  Function& operator=(From&& callable) {
    const internal::Use self(this);
    return *this = Function(std::forward<From>(callable));
  }

  /// An empty one is `kNullPointer`, and a call from a handler is `kHeapInInterrupt`. The closure
  /// lives until the call returns, whatever becomes of this `Function`.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is the program's.
  TENURE_INTERNAL_FAST R operator()(Args... args) const {
    internal::AdmitCallerInline();  // The call may change its closure.
    auto* const closure = internal::TargetOf<internal::Invoker<R, Args...>>(slot_);
    if (closure == nullptr) internal::Fail(Fault::kNullPointer, this);
    const internal::Use use(closure);
    return (*closure)(closure, std::forward<Args>(args)...);
  }

  explicit operator bool() const noexcept { return slot_.value() != 0; }

  void swap(Function& other) noexcept { internal::Exchange(slot_, other.slot_); }
  friend void swap(Function& a, Function& b) noexcept { a.swap(b); }

  friend bool operator==(const Function& f, std::nullptr_t) noexcept { return !f; }
  friend bool operator==(std::nullptr_t, const Function& f) noexcept { return !f; }
  friend bool operator!=(const Function& f, std::nullptr_t) noexcept { return !!f; }
  friend bool operator!=(std::nullptr_t, const Function& f) noexcept { return !!f; }

 private:
  template <typename From>
  TENURE_INTERNAL_FAST Function(internal::IfFull if_full, From&& callable)
      : slot_(ClosureOf(if_full, std::forward<From>(callable))) {}

  template <typename From>
  TENURE_INTERNAL_FAST static internal::Word ClosureOf(internal::IfFull if_full, From&& callable) {
    if constexpr (internal::kMayBeNull<std::remove_cv_t<std::remove_reference_t<From>>>) {
      if (callable == nullptr) return 0;
    }
    const internal::Word closure = internal::MakeClosure<R, Args...>(std::forward<From>(callable));
    if (closure == 0 && if_full == internal::IfFull::kFault) internal::Fail(Fault::kOutOfMemory);
    return closure;
  }

  internal::Slot slot_;
};

template <typename R, typename... Args>
Function(R (*)(Args...)) -> Function<R(Args...)>;
template <typename Callable>
Function(Callable)
    -> Function<std::remove_pointer_t<decltype(internal::SignatureOf(&Callable::operator()))>>;

template <typename Signature>
inline constexpr bool kRelocatable<Function<Signature>> = true;

}  // namespace tenure

#endif  // TENURE_CONTAINERS_FUNCTION_HPP_
