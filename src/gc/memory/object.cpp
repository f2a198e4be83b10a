#include "object.hpp"

#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

Granule Object::FindStart(Granule granule, Granule floor) {
  static Granule hint{};  // It is checked before it is believed, so nothing has to clear it.
  if (floor <= hint && hint <= granule && arena.starts().Test(hint)) {
    Object object(hint);
    if (object.is_forwarded()) {
      object =
          Object(reinterpret_cast<AnyWord*>(AddressOf(object.header_) + object.distance_moved()));
    }
    if (granule - hint < object.granules()) return hint;
  }
  const Granule start = arena.starts().PreviousSet(granule, floor);
  if (start + kBlockGranules < granule) hint = start;
  return start;
}

bool Object::IsTied(AnyWord* header) {
  const Object object(header);
  const Mobility mobility = object.type().mobility;
  if (TENURE_INTERNAL_UNLIKELY(object.Has(kHeld | kFixed))) {
    return object.Has(kHeld) || mobility != Mobility::kRelocatable;
  }
  if (mobility != Mobility::kMayPointInside) return true;

  // A pointer just past the end counts: it is how a full fixed-capacity vector looks.
  const std::size_t bytes = object.payload_bytes();
  const Word begin = AddressOf(object.payload());
  const AnyWord* word = header + bytes / kWordBytes;
  if (word == header) return false;
  do {
    if (!TENURE_INTERNAL_LIKELY(*word - begin > bytes) &&
        !arena.slots().Test(arena.WordOf(AddressOf(word)))) {
      return true;
    }
  } while (--word != header);
  return false;
}

void Abandon(void* payload) noexcept {
  const Object object(static_cast<AnyWord*>(payload) - 1);
  *object.payload() = object.granules() * kGranuleBytes - 2 * kWordBytes;
  object.set_type(kTypeInfo<unsigned char[]>);
}

void ZeroWords(void* first, std::size_t bytes) noexcept {
  auto* word = static_cast<AnyWord*>(first);
  const std::size_t words = (bytes + kWordBytes - 1) / kWordBytes;
  const AnyWord* const end = word + words;
  if (words % 2 != 0) *word++ = 0;
  while (word != end) {
    word[0] = word[1] = 0;
    word += 2;
    KeepLoop(word);
  }
}

}  // namespace tenure::internal
