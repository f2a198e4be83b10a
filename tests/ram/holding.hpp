// Shows whether a raw pointer in some word holds its object in place.

#ifndef TENURE_TESTS_RAM_HOLDING_HPP_
#define TENURE_TESTS_RAM_HOLDING_HPP_

#include <cstdint>

#include "tenure/gc.hpp"

namespace ram_test {

using Slot = const void* volatile;

struct Object {
  int values[6];
};

[[gnu::noinline, gnu::no_sanitize_address]] inline void ScrubStack() {
  volatile std::uintptr_t words[sizeof(void*) == 4 ? 384 : 2048];
  for (volatile std::uintptr_t& word : words) word = 0;
}

// Inverted, or this record of the address would hold the object too.
[[gnu::noinline]] inline std::uintptr_t PlaceOf(const tenure::Pointer<Object>& object) {
  const volatile std::uintptr_t hidden = ~reinterpret_cast<std::uintptr_t>(object.get());
  return hidden;
}

// Leaves a gap below the object, which a compaction would close.
[[gnu::noinline]] inline void MakeAboveAGap(tenure::Pointer<Object>& object, Slot* slot,
                                            std::size_t gap) {
  const auto filler = tenure::MakeArray<int>(gap);
  object = tenure::Make<Object>();
  if (slot != nullptr) *slot = &object.get()->values[2];
}

/// Whether an object moves although `slot`, unless it is null, points into it. A stale word may
/// hold an object by chance, so this tries several places.
inline bool MovesDespite(Slot* slot) {
  bool has_moved = false;
  for (std::size_t gap = 40; gap <= 200 && !has_moved; gap += 40) {
    tenure::GC::Collect();
    tenure::Pointer<Object> object;
    MakeAboveAGap(object, slot, gap);
    const std::uintptr_t before = PlaceOf(object);
    ScrubStack();
    tenure::GC::Collect();
    has_moved = PlaceOf(object) != before;
  }
  if (slot != nullptr) *slot = nullptr;
  return has_moved;
}

}  // namespace ram_test

#endif  // TENURE_TESTS_RAM_HOLDING_HPP_
