// The search of every table whose keys are `String`s with the standard hash and comparison.

#include "container_quads.hpp"
#include "tenure/internal/containers/buffer.hpp"
#include "tenure/internal/containers/table.hpp"

namespace tenure::internal {
namespace {

// It takes half the instructions of `std::hash`, and its highest bits need no more mixing.
TENURE_INTERNAL_FAST std::uint32_t HashOf(const char* text, std::size_t count) {
  std::uint32_t hash = 0;
  const auto add = [&hash](std::uint32_t bits) __attribute__((always_inline)) {
    hash = (hash ^ bits) * kGolden;
    hash ^= hash >> 15;  // A product carries differences only upwards.
  };
  if (count < 4) {
    add(LoadShort(text, count));
  } else {
    auto rest = static_cast<std::ptrdiff_t>(count) - 4;
    do {
      add(Load(text + rest));
    } while ((rest -= 4) > 0);
    add(Load(text));
  }
  return (hash + static_cast<std::uint32_t>(count)) * kGolden | 1;
}

}  // namespace

Link* FindText(const Slot& owner, const char* text, std::size_t count, std::size_t& hash) noexcept {
  const std::size_t wanted = HashOf(text, count);
  hash = wanted;
  return Search(TargetOf<Table>(owner), wanted, [&](Link* node) __attribute__((always_inline)) {
    const auto* const key = TargetOf<Buffer>(*Node<Slot>::ElementOf(node));
    if (key == nullptr) return count == 0;
    return key->size == count && AreEqual(BufferLayout<char, false>::At(key, 0), text, count);
  });
}

}  // namespace tenure::internal
