// Finds static data by the names that linker scripts give to its bounds, and `malloc`'s memory by
// watching it grow. tools/tenure_audit/ram.py follows the same rules.

#include "../ram.hpp"

#include <string.h>  // NOLINT(modernize-deprecated-headers): it defines __PICOLIBC__.

#include <algorithm>
#include <cstddef>

#include "sections.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] extern char _sdata[], _edata[], _sbss[], _ebss[], _sccmram[], _eccmram[];
[[gnu::weak]] extern char __data_start__[], __data_end__[], __data_start[], __data_end[];
[[gnu::weak]] extern char _data[], _bss[], _srelocate[], __preserve_start__[], _end[];
[[gnu::weak]] extern char _image_ram_start[], _image_ram_end[], __dtcm_start[], __dtcm_end[];

#ifdef __clang__  // sections.hpp says why GCC does without these.
[[gnu::weak]] extern char __bss_start__[], __bss_end__[], __bss_start[], __bss_end[];
#endif

// These are zero until `malloc` is first called. newlib-nano has the first too.
[[gnu::weak]] extern const volatile std::uintptr_t __malloc_sbrk_start;
#ifdef __PICOLIBC__
[[gnu::weak]] extern const volatile std::uintptr_t __malloc_sbrk_top;
#else
void* _sbrk(std::ptrdiff_t bytes);
#endif
}
// NOLINTEND(bugprone-reserved-identifier)

// Any reference to `malloc`, even a weak one, keeps it in an image where only dead code calls it.
// So only stand-ins for that `malloc`'s own variables lead to the reference. With the C library's
// `malloc` in the link its variable wins, and the linker discards the stand-in and all behind it.
// A stand-in is the word 1, and then where to look next. It is assembly because link-time
// optimisation would make it strong.
#define TENURE_STAND_IN(name, next)                                               \
  asm(".pushsection .rodata." #name ", \"a\"; .balign 4; .weak " #name "; " #name \
      ": .word 1, " #next "; .popsection")

#ifdef __PICOLIBC__
TENURE_STAND_IN(__malloc_sbrk_start, tenure_other_malloc);
#else
TENURE_STAND_IN(__malloc_sbrk_start, __malloc_max_sbrked_mem);  // The second is full newlib's.
TENURE_STAND_IN(__malloc_max_sbrked_mem, tenure_other_malloc);
#endif

[[gnu::weakref("malloc")]] static void AnyMalloc();

// FreeRTOS's heap_5 is given its memory at run time, and does not say where.
[[gnu::weakref("vPortDefineHeapRegions")]] static void DefineHeapRegions();

namespace tenure::internal::port {

// A script that lacks a name leaves it null. A pair whose second is the lower is a start and a
// size, so a name with no partner only marks a place in RAM.
struct LinkerNames {
  const char *begin, *end_or_size;
};

extern "C" {  // The audit and the stand-ins know these by name.

[[gnu::used]] extern const LinkerNames tenure_linker_names[] = {
    {_sdata, _edata},                    // ST, and most that follow it
    {_sbss, _ebss},                      //
    {_sccmram, _eccmram},                //
    {__data_start__, __data_end__},      // CMSIS, nRF and pico-sdk
    {_data, _edata},                     // NXP, TI and libopencm3
    {_srelocate, nullptr},               // Microchip
    {_image_ram_start, _image_ram_end},  // Zephyr
    {__dtcm_start, __dtcm_end},          //
    {_end, nullptr},                     // After no-init data and the like
#ifdef __PICOLIBC__
    {__preserve_start__, nullptr},
#endif
#if defined(__PICOLIBC__) && !defined(__clang__)
    {tenure_data_start, tenure_data_size},
#else
    {__data_start, __data_end},  // picolibc and GNU ld
#endif
#ifdef __clang__
    {__bss_start__, __bss_end__},
    {__bss_start, __bss_end},
    {_bss, _ebss},
    {end, nullptr},
#else
    {tenure_bss_start, tenure_bss_size},
    {tenure_noinit_start, tenure_noinit_size},
    {tenure_heap_start, nullptr},
#endif
};

// The names are believed only if they lead to these.
[[gnu::used]] volatile char tenure_in_data = 1, tenure_in_bss;

[[gnu::used,
  gnu::section(".rodata.tenure_other_malloc")]] extern void (*const tenure_other_malloc)() =
    AnyMalloc;

}  // extern "C"

namespace {

using Word = std::uintptr_t;

// As `kSmallestHole`, for two names on either side of .data or .bss.
constexpr Word kLargestUnnamedSection = 1024 * 1024;

Word AsWord(const volatile void* pointer) { return reinterpret_cast<Word>(pointer); }

// The names cut memory into stretches. A stretch is searched if a pair of names encloses it, or if
// it is short: thread-local and no-init data lie in such gaps.
bool VisitStaticData(Visitor visit, Word context) {
  // An optimiser must not put the names in the code, where the audit would miss them.
  const auto* table = &tenure_linker_names;
  asm("" : "+r"(table));
  int found = 0;
  for (Word begin = 0;;) {
    Word length = ~begin;  // One less than the distance to the next name.
    Word longest = kSmallestHole;
    for (const LinkerNames& names : *table) {
      const Word first = AsWord(names.begin);
      Word last = AsWord(names.end_or_size);
      if (last < first) last += first;
      length = std::min(length, std::min(first + ~begin, last + ~begin));
      if (first - 1 < begin && begin < last) longest = ~Word{0};
    }
    if (length == ~begin) return found == 2;
    ++length;
    const int inside = int{AsWord(&tenure_in_data) - begin < length} +
                       int{AsWord(&tenure_in_bss) - begin < length};
    if (inside != 0) longest = std::max(longest, kLargestUnnamedSection);
    if (begin != 0 && length < longest) {
      found += inside;
      visit(begin, begin + length, context);
    }
    begin += length;
  }
}

// Whether the C library's `malloc` has been called, or any other is linked.
bool MayHaveMallocMemory() {
  const volatile Word* variable = &__malloc_sbrk_start;
  while (variable[0] == 1) variable = reinterpret_cast<const volatile Word*>(variable[1]);
  return *variable != 0;
}

#ifdef __PICOLIBC__

bool VisitMallocMemory(Visitor visit, Word context) {
  if (!MayHaveMallocMemory()) return true;
  if (&__malloc_sbrk_top == nullptr) return false;
  visit(__malloc_sbrk_start, __malloc_sbrk_top, context);
  return true;
}

#else

// What `_sbrk_r` has given out. `end` is zero if that is nothing, or is not in one piece.
struct {
  volatile Word begin, end;
} sbrk_memory;

bool VisitMallocMemory(Visitor visit, Word context) {
  const bool is_unused = !MayHaveMallocMemory();
  const Word last = sbrk_memory.end;
  visit(sbrk_memory.begin, last, context);
  return is_unused || last != 0;
}

#endif

}  // namespace

[[gnu::weak]] bool ForEachRamArea(Visitor visit, Word context) {
  const bool has_statics = VisitStaticData(visit, context);
  return VisitMallocMemory(visit, context) && has_statics && DefineHeapRegions == nullptr;
}

#ifndef __PICOLIBC__

// Takes the place of newlib's, which also only calls `_sbrk`. newlib-nano does not record where its
// memory ends, and to ask `_sbrk` would link that function into a program with no `malloc`.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak, gnu::used, gnu::section(".text._sbrk_r")]] void* _sbrk_r(
    struct _reent* /*task*/, std::ptrdiff_t bytes) {
  void* const given = _sbrk(bytes);
  const Word at = AsWord(given);
  if (at == ~Word{0}) return given;
  const bool is_first = sbrk_memory.begin == 0;
  if (is_first) sbrk_memory.begin = at;
  const bool follows = sbrk_memory.end != 0 && at - sbrk_memory.end < kSmallestHole;
  sbrk_memory.end = is_first || follows ? at + static_cast<Word>(bytes) : 0;
  return given;
}

#endif

}  // namespace tenure::internal::port
