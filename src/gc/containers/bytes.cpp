#include <cstdint>

#include "../../port/unaligned.hpp"
#include "quads.hpp"
#include "tenure/internal/containers/bytes.hpp"

namespace tenure::internal {
namespace {

std::uintptr_t WordOf(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

template <typename Unit>
[[gnu::always_inline]] inline void MoveUp(char* to, const char* from, std::size_t count) {
  for (; count % 4 != 0; --count) to[count - 1] = from[count - 1];
  while (count != 0) {
    count -= 4;
    reinterpret_cast<Unit*>(to + count)->bits = Load<Unit>(from + count);
  }
}

template <typename Unit>
[[gnu::always_inline]] inline void Move(void* to, const void* from, std::size_t count) {
  if (WordOf(to) - WordOf(from) >= count) {
    MoveDown<Unit>(static_cast<char*>(to), static_cast<const char*>(from), count);
  } else {
    MoveUp<Unit>(static_cast<char*>(to), static_cast<const char*>(from), count);
  }
}

}  // namespace

void MoveBytes(void* to, const void* from, std::size_t count) noexcept {
  if (!port::kLoadsUnaligned && (WordOf(to) | WordOf(from)) % 4 == 0) {
    Move<AlignedQuad>(to, from, count);
  } else {
    Move<Quad>(to, from, count);
  }
}

bool EqualBytes(const void* a, const void* b, std::size_t count) noexcept {
  return AreEqual(static_cast<const char*>(a), static_cast<const char*>(b), count);
}

}  // namespace tenure::internal
