// Copies and reads four bytes at a time, at any address.

#ifndef TENURE_SRC_GC_CONTAINERS_QUADS_HPP_
#define TENURE_SRC_GC_CONTAINERS_QUADS_HPP_

#include <cstddef>
#include <cstdint>

namespace tenure::internal {

/// The compiler knows whether this core can load these at once.
struct [[gnu::packed, gnu::may_alias]] Quad {
  std::uint32_t bits;
};
struct [[gnu::packed, gnu::may_alias]] Duo {
  std::uint16_t bits;
};
struct [[gnu::may_alias]] AlignedQuad {
  std::uint32_t bits;
};

template <typename Unit = Quad>
[[gnu::always_inline]] inline auto Load(const char* from) {
  return reinterpret_cast<const Unit*>(from)->bits;
}

/// Loads, and moves the pointer on.
[[gnu::always_inline]] inline std::uint32_t Take(const char*& from) {
  const std::uint32_t bits = Load(from);
  from += 4;
  asm("" : "+r"(from));  // Or the compiler may keep an index as well.
  return bits;
}

/// Copies to a lower or separate address, and gives the end of the copy.
template <typename Unit = Quad>
[[gnu::always_inline]] inline char* MoveDown(char* to, const char* from, std::size_t count) {
  if (const char* const end = from + (count & ~std::size_t{3}); from != end) {
    do {
      reinterpret_cast<Unit*>(to)->bits = Load<Unit>(from);
      to += 4;
      from += 4;
      asm("" : "+r"(to), "+r"(from));  // Or the compiler may index both, or call `memmove`.
    } while (from < end);
  }
  if ((count & 2) != 0) {
    reinterpret_cast<Duo*>(to)->bits = Load<Duo>(from);
    to += 2;
    from += 2;
  }
  if ((count & 1) != 0) *to++ = *from;
  return to;
}

/// All the bytes of a run of fewer than four.
[[gnu::always_inline]] inline std::uint32_t LoadShort(const char* from, std::size_t count) {
  if (count == 0) return 0;
  const auto* const bytes = reinterpret_cast<const unsigned char*>(from);
  return std::uint32_t{bytes[0]} << 16 | std::uint32_t{bytes[count / 2]} << 8 | bytes[count - 1];
}

/// The last four bytes may overlap those before.
[[gnu::always_inline]] inline bool AreEqual(const char* a, const char* b, std::size_t count) {
  if (__builtin_expect(static_cast<long>(count < 4), 0) != 0)
    return LoadShort(a, count) == LoadShort(b, count);
  const char* const last = a + (count - 4);
  if (Load(last) != Load(b + (count - 4))) return false;
  do {
    if (Take(a) != Take(b)) return false;
  } while (a < last);
  return true;
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_CONTAINERS_QUADS_HPP_
