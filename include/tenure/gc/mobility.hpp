// How a type says whether its objects may move.

#ifndef TENURE_GC_MOBILITY_HPP_
#define TENURE_GC_MOBILITY_HPP_

namespace tenure {

namespace internal {
/// Keeps the collected object around this address, if there is one, in place for good.
void FixInPlace(void* address) noexcept;
}  // namespace internal

/// An empty base or member that keeps a type in place, and every type that contains it. A type
/// needs it only if its address is kept where no search finds it: in hardware, or in a disguise.
class Immovable {
 public:
  // The deleted copy tells `Make` about most containing types. This covers one that defines its
  // own.
  constexpr Immovable() noexcept {
    if (!__builtin_is_constant_evaluated()) internal::FixInPlace(this);
  }
  Immovable(const Immovable&) = delete;
  Immovable& operator=(const Immovable&) = delete;
};

/// Specialise it to true to let exactly `T` move as bytes, though it cannot be copied or contains
/// an `Immovable`. A raw pointer to such an object still holds it in place.
template <typename T>
inline constexpr bool kRelocatable = false;

}  // namespace tenure

#endif  // TENURE_GC_MOBILITY_HPP_
