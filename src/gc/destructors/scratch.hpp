// Arrays that the collector takes from the heap for itself, without collecting.

#ifndef TENURE_SRC_GC_DESTRUCTORS_SCRATCH_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_SCRATCH_HPP_

#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

/// Gives the payload of an array of words that fills so many granules, or null.
[[gnu::noinline]] inline Word* TakeScratch(std::size_t granules) {
  const Granule at = collector.mode().take(granules, Moves::kNever, Collecting::kForbidden);
  if (at == kNowhere) return nullptr;
  auto* const payload = static_cast<Word*>(BeginObject(at, kScratchType));
  *payload = 2 * granules - 2;
  return payload;
}

/// Frees one, and gives its granules.
[[gnu::noinline]] inline std::size_t GiveBackScratch(const Word* payload) {
  const Granule at = arena.GranuleOf(AddressOf(payload));
  const std::size_t granules = *payload / 2 + 1;
  arena.starts().Clear(at);
  collector.mode().give_back(at, at + granules);
  return granules;
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_SCRATCH_HPP_
