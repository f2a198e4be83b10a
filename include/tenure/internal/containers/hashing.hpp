// How a table hashes and compares its keys, and what else it can look one up by.

#ifndef TENURE_INTERNAL_CONTAINERS_HASHING_HPP_
#define TENURE_INTERNAL_CONTAINERS_HASHING_HPP_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

#include "tenure/containers/string.hpp"
#include "tenure/internal/containers/table.hpp"

namespace tenure::internal {

/// Spreads every bit of `hash` over the highest ones, which choose the bucket: `std::hash` leaves
/// an integer as it is. The result is odd.
template <typename Integer>
TENURE_INTERNAL_FAST std::uint32_t Mix(Integer hash) noexcept {
  auto bits = static_cast<std::uint32_t>(hash);
  if constexpr (sizeof hash > sizeof bits) {
    bits += static_cast<std::uint32_t>(static_cast<std::uint64_t>(hash) >> 32) * kGolden;
  }
  bits = (bits ^ (bits >> 16)) * kGolden;
  return (bits ^ (bits >> 15)) * kGolden | 1;
}

/// Converts to a `string_view`, and so not to a `String`, which would take two conversions.
struct OnlyAView {
  operator std::string_view() const;
};

// The braces first rule out a template, whose body might not compile with such an argument.
template <typename Functor, typename... Views>
constexpr auto TakesViews(int) -> decltype(std::declval<Functor&>()({Views()}...), true) {
  return std::is_invocable_v<Functor&, Views...>;
}
template <typename Functor, typename... Views>
constexpr bool TakesViews(long) {
  return false;
}

/// What follows from the three types. Unless the key is a `String`, they may be incomplete.
template <typename Key, typename Hash, typename Equal>
struct KeyTraits {
  static constexpr bool kIsString = std::is_same_v<Key, String>;
  static constexpr bool kHashIsStandard = std::is_same_v<Hash, std::hash<Key>>;
  static constexpr bool kEqualIsStandard =
      std::is_same_v<Equal, std::equal_to<Key>> || std::is_same_v<Equal, std::equal_to<>>;

  static constexpr bool HashTakesView() {
    if constexpr (kIsString) return TakesViews<Hash, OnlyAView>(0);
    return false;
  }
  static constexpr bool EqualTakesViews() {
    if constexpr (kIsString && !kEqualIsStandard) return TakesViews<Equal, OnlyAView, OnlyAView>(0);
    return kIsString;
  }

  /// Whether any text finds a key, with no `String` made of it.
  static constexpr bool FindsText() {
    if constexpr (kIsString) {
      return (HashTakesView() || kIsTransparent<Hash>) &&
             (EqualTakesViews() || kIsTransparent<Equal>);
    }
    return false;
  }
};

/// A table's hash and comparison.
template <typename Key, typename Hash, typename Equal>
struct Functors {
  using Traits = KeyTraits<Key, Hash, Equal>;

  static constexpr bool kHaveDefault =
      std::is_default_constructible_v<Hash> && !std::is_pointer_v<Hash> &&
      std::is_default_constructible_v<Equal> && !std::is_pointer_v<Equal>;
  TENURE_INTERNAL_FAST static Functors Default() { return {Hash(), Equal()}; }

  /// Whether they can be made when they are needed, and so need no storing.
  static constexpr bool kAreStateless =
      kHaveDefault && std::is_empty_v<Hash> && std::is_empty_v<Equal>;

  /// Whether a comparison runs none of the program's code, and so allocates and erases nothing.
  static constexpr bool kComparesQuietly =
      Traits::kEqualIsStandard && (std::is_scalar_v<Key> || Traits::kIsString);

  template <typename Query>
  TENURE_INTERNAL_FAST std::uint32_t HashOf(const Query& probe) {
    if constexpr (Traits::kHashIsStandard && Traits::kEqualIsStandard &&
                  (std::is_integral_v<Key> || std::is_enum_v<Key>)) {
      return Mix(probe);  // On a 32-bit core, `std::hash` would drop a 64-bit key's upper half.
    } else if constexpr (Traits::HashTakesView() && kIsText<Query>) {
      return Mix(hash(Text(probe).view()));
    } else {
      return Mix(hash(probe));
    }
  }

  template <typename Query>
  TENURE_INTERNAL_FAST bool Matches(const Key& key, const Query& probe) {
    if constexpr (Traits::kIsString && Traits::kEqualIsStandard && kIsText<Query>) {
      return IsEqual(key, probe);
    } else if constexpr (Traits::EqualTakesViews() && kIsText<Query>) {
      return static_cast<bool>(equal(Text(probe).view(), key.view()));
    } else {
      return static_cast<bool>(equal(probe, key));
    }
  }

  Hash hash;
  Equal equal;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_HASHING_HPP_
