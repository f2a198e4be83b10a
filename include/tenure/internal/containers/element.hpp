// What the containers need to know about an element's type.

#ifndef TENURE_INTERNAL_CONTAINERS_ELEMENT_HPP_
#define TENURE_INTERNAL_CONTAINERS_ELEMENT_HPP_

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/gc/pointer.hpp"
#include "tenure/internal/containers/grip.hpp"

namespace tenure::internal {

/// A handle is one `Slot` and nothing else, so the same code can move every kind of handle.
/// Destroying a leaf only clears its slot. Destroying an owner destroys its elements too. A
/// `WeakPointer` is neither, because its own move must filter out a doomed target.
template <typename T>
inline constexpr bool kIsLeafHandle = false;
template <typename T>
inline constexpr bool kIsLeafHandle<Pointer<T>> = true;
template <typename T>
inline constexpr bool kIsOwningHandle = false;
template <typename T>
inline constexpr bool kIsHandle = kIsLeafHandle<T> || kIsOwningHandle<T>;

template <typename Handle>
TENURE_INTERNAL_FAST auto& SlotIn(Handle& handle) noexcept {
  return reinterpret_cast<std::conditional_t<std::is_const_v<Handle>, const Slot, Slot>&>(handle);
}

/// Does what a leaf handle's destructor does.
template <typename Handle>
TENURE_INTERNAL_FAST void EndHandle(Handle& handle) noexcept {
  if (std::is_base_of_v<PointerBase, Handle> || SlotIn(handle).value() != 0) SlotIn(handle).Clear();
}

/// Whether a copy of its bytes moves a `T`. One that holds a `Slot` never qualifies.
template <typename T>
inline constexpr bool kIsBytes =
    std::is_trivially_move_constructible_v<T> && std::is_trivially_destructible_v<T>;

/// Whether building a `T` from `Args` runs none of the program's code and allocates nothing.
template <typename T, typename... Args>
inline constexpr bool kBuildsQuietly =
    std::is_trivially_constructible_v<T, Args...> ||
    (kIsHandle<T> && std::is_nothrow_constructible_v<T, Args...> &&
     (std::is_same_v<std::decay_t<Args>, T> && ...)) ||
    std::conjunction_v<std::is_arithmetic<T>, std::is_arithmetic<std::decay_t<Args>>...>;

/// Whether a new element of a sequence is built first and then moved in. Building it may allocate,
/// and so set off a destructor that appends to the same container. Others are built in place,
/// because their constructors may keep `this`.
template <typename T, typename... Args>
inline constexpr bool kIsBuiltAside =
    !std::is_nothrow_constructible_v<T, Args...> && std::is_nothrow_move_constructible_v<T> &&
    (kIsHandle<T> || (sizeof...(Args) == 1 && (std::is_same_v<std::decay_t<Args>, T> && ...)));

/// A `T` from `args`, by its constructor or as an aggregate, as `Make` builds one.
template <typename T, typename... Args>
TENURE_INTERNAL_FAST T Build(Args&&... args) {
  if constexpr (std::is_aggregate_v<T> && !std::is_constructible_v<T, Args...>) {
    return T{std::forward<Args>(args)...};
  } else {
    // With one argument the next line is a cast, which would accept more than a constructor does.
    static_assert(std::is_constructible_v<T, Args...>,
                  "The element type has no constructor for these arguments");
    return T(std::forward<Args>(args)...);
  }
}

/// The same, in `place`. A small result of `Build` may be copied there, and lose a saved `this`.
template <typename T, typename... Args>
TENURE_INTERNAL_FAST void BuildAt(void* place, Args&&... args) {
  if constexpr (std::is_class_v<T> && std::is_constructible_v<T, Args...>) {
    ::new (place) T(std::forward<Args>(args)...);
  } else if constexpr (std::is_aggregate_v<T>) {
    ::new (place) T{std::forward<Args>(args)...};
  } else {
    ::new (place) T(Build<T>(std::forward<Args>(args)...));
  }
}

/// Copies or moves a handle to a null one. An assignment looks for a field first, and a constructor
/// for a local, so this is the quicker way to make an element.
template <typename Handle, typename From>
TENURE_INTERNAL_FAST void FillHandle(Handle& to, From&& from) noexcept {
  if constexpr (std::is_reference_v<From> || std::is_const_v<From>) {
    SlotIn(to).Set(SlotIn(from).value());
  } else if constexpr (std::is_base_of_v<PointerBase, Handle>) {
    SlotIn(to).Steal(SlotIn(from));
  } else {
    SlotIn(to).Set(TakeFrom(SlotIn(from)));
  }
}

/// Builds an element for which `kBuildsQuietly` holds.
template <typename T, typename... Args>
TENURE_INTERNAL_FAST void BuildQuietly(T* place, Args&&... args) noexcept {
  if constexpr (kIsHandle<T>) {
    T* const handle = ::new (static_cast<void*>(place)) T();
    (FillHandle(*handle, std::forward<Args>(args)), ...);
  } else {
    BuildAt<T>(place, std::forward<Args>(args)...);
  }
}

template <typename T>
inline constexpr bool kCanBeMoved =
    std::is_move_constructible_v<T> || std::is_copy_constructible_v<T>;

/// As `std::move`, but a type whose move is deleted is copied.
template <typename T>
TENURE_INTERNAL_FAST auto&& MoveOrCopy(T& value) noexcept {
  constexpr bool kMoves = std::is_move_constructible_v<T> &&
                          (std::is_move_assignable_v<T> || !std::is_copy_assignable_v<T>);
  return static_cast<std::conditional_t<kMoves, T&&, const T&>>(value);
}

template <typename T>
TENURE_INTERNAL_FAST constexpr void CheckElement() {
  static_assert(std::is_same_v<T, std::remove_cv_t<T>> && !std::is_array_v<T>,
                "An element cannot be const or an array: make the container const, or use "
                "std::array");
  static_assert(std::is_nothrow_destructible_v<T>,
                "The collector runs the destructor: make it public and noexcept");
}

constexpr TypeInfo WithRole(Role role, TypeInfo type) {
  type.role = role;
  return type;
}

/// For a container's head: one object of this size, which has nothing to destroy.
constexpr TypeInfo DescribeHeadOf(std::uint32_t bytes) {
  TypeInfo type = DescribeBuffer<Word>(0, nullptr);
  type.size = bytes;
  return WithRole(Role::kPart, type);
}

/// Runs `undo` as it goes out of scope, unless `Keep` came first: that is, if something threw.
template <typename Undo>
class Rollback {
 public:
  explicit Rollback(Undo undo) : undo_(undo) {}
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  TENURE_INTERNAL_FAST ~Rollback() {
    if (!kept_) undo_();
  }

  TENURE_INTERNAL_FAST void Keep() { kept_ = true; }

 private:
  Undo undo_;
  bool kept_ = false;
};

/// Takes the value out of an element that its container does not count, and destroys the element.
template <typename T>
T TakeAndDestroy(T* element) {
  const Rollback destroy([element] { element->~T(); });
  return T(MoveOrCopy(*element));
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_ELEMENT_HPP_
