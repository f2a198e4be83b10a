#include "object.hpp"

#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

Granule Object::FindStart(Granule granule) {
  static Granule hint{};  // It is checked before it is believed, so nothing has to clear it.
  if (hint <= granule && arena.starts().Test(hint) && granule - hint < Object(hint).granules()) {
    return hint;
  }
  const Granule start = arena.starts().PreviousSet(granule);
  if (start + kBlockGranules < granule) hint = start;
  return start;
}

// The assembly hides the result from the link-time optimiser.
[[gnu::noinline]] bool ProbeRuns() noexcept {
  bool runs = false;
  asm("" : "+r"(runs));
  return runs;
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
