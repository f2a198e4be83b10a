// The search of every table whose keys are `String`s with the standard hash and comparison.

#include "quads.hpp"
#include "tenure/internal/containers/buffer.hpp"
#include "tenure/internal/containers/table.hpp"

namespace tenure::internal {
namespace {

// A product carries differences only upwards, so the shift brings them down first.
TENURE_INTERNAL_FAST std::uint32_t Stir(std::uint32_t bits) {
  return (bits ^ (bits >> 15)) * kGolden;
}

// It takes half the instructions of `std::hash`, and its highest bits need no more mixing.
TENURE_INTERNAL_FAST std::uint32_t HashOf(const char* text, std::size_t count) {
  std::uint32_t hash = static_cast<std::uint32_t>(count) * kGolden;
  if (!TENURE_INTERNAL_LIKELY(count >= 4)) {
    hash += LoadShort(text, count);
  } else {
    const char* const last = text + (count - 4);  // These four bytes may overlap the others.
    hash += Load(last);
    do {
      hash = Stir(hash) + Take(text);
    } while (text < last);
  }
  return Stir(Stir(hash)) | 1;
}

}  // namespace

Link* FindText(const Slot& owner, const char* text, std::size_t count, std::size_t& hash) noexcept {
  const std::size_t wanted = HashOf(text, count);
  hash = wanted;
  return Search(TargetOf<Table>(owner), wanted, [&](Link* node) __attribute__((always_inline)) {
    const auto* const key = TargetOf<Buffer>(*Node<Slot>::ElementOf(node));
    if (key == nullptr) return count == 0;
    return key->size == count && AreEqual(BufferLayout<char>::At(key, 0), text, count);
  });
}

}  // namespace tenure::internal
