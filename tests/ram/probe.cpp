// Exits with a bit for each place where a raw pointer fails to hold its object, and one for whether
// objects move at all. test_scripts.py gives it a linker script, and the macros.

#include <cstddef>
#include <cstdlib>

#include "holding.hpp"

namespace {

using ram_test::MovesDespite;
using ram_test::Slot;

tenure::Heap<16 * 1024> heap;
Slot in_data = "not zero";
Slot in_bss;
[[gnu::section(".noinit")]] Slot in_noinit;
[[gnu::section(".bank")]] Slot in_bank;

}  // namespace

extern "C" {

// Memory that no section describes.
[[maybe_unused]] char* const kPool = reinterpret_cast<char*>(0x20280000);

#if defined(OWN_MALLOC)
void* malloc(std::size_t /*bytes*/) { return kPool; }
#elif defined(OWN_SBRK_R)
void* _sbrk_r(struct _reent* /*task*/, std::ptrdiff_t bytes) {
  static std::ptrdiff_t used = 0;
  return kPool + (used += bytes) - bytes;
}
#elif !defined(NO_MALLOC)
void* _sbrk(std::ptrdiff_t bytes) {
  static std::ptrdiff_t used = 0;
#ifdef TWO_BANKS
  if (bytes > 1000) used += 0x100000;
#endif
  return kPool + (used += bytes) - bytes;
}
#endif

#ifdef HEAP_5
[[gnu::noinline]] void vPortDefineHeapRegions() { asm volatile(""); }
#endif

}  // extern "C"

int main() {
#ifdef HEAP_5
  vPortDefineHeapRegions();
#endif
#ifdef BANK_RANGE
  const tenure::RamRange bank(&in_bank, sizeof in_bank, tenure::RamRange::kHasPointers);
#endif
#ifdef ALL_STATICS
  const tenure::RamRange statics(reinterpret_cast<void*>(0x20000000), 0x8000,
                                 tenure::RamRange::kAllStatics);
  const tenure::RamRange pool(kPool, 0x100, tenure::RamRange::kHasPointers);
#endif
#ifdef NO_MALLOC
  Slot* const in_malloc = nullptr;
#else
  void* (*const volatile allocate)(std::size_t) = std::malloc;
  Slot* const in_malloc = static_cast<Slot*>(allocate(sizeof(Slot)));
#endif
#ifdef TWO_BANKS
  allocate(2000);
#endif

  Slot* const places[] = {nullptr, &in_data, &in_bss, in_malloc, &in_noinit, &in_bank};
  int status = 0, bit = 1;
  for (Slot* const place : places) {
    if (MovesDespite(place)) status |= bit;
    bit *= 2;
  }
  const bool claims_moves = tenure::GC::GetStats().searched_bytes != 0;
  return claims_moves == (status != 0) ? status : 128;
}
