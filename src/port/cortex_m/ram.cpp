// Finds static data by the names that linker scripts give to its bounds, and `malloc`'s memory by
// watching it grow. tools/tenure_audit/ram.py follows the same rules.

#include "../ram.hpp"

#include <cstddef>
#include <cstdlib>  // For the C library's name.

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] extern char _sdata[], _edata[], _sbss[], _ebss[], _sccmram[], _eccmram[];
[[gnu::weak]] extern char __data_start__[], __data_end__[], __bss_start__[], __bss_end__[];
[[gnu::weak]] extern char __data_start[], __data_end[], __bss_start[], __bss_end[];
[[gnu::weak]] extern char _data[], _bss[], _srelocate[], __preserve_start__[], end[];
[[gnu::weak]] extern char _image_ram_start[], _image_ram_end[], __dtcm_start[], __dtcm_end[];

// FreeRTOS's heap_5 is given its memory at run time, and does not say where.
[[gnu::weak]] extern char vPortDefineHeapRegions[];

// Any reference to `malloc`, even a weak one, keeps it in an image where only dead code calls it.
// So the reference is in a stand-in for a variable of the C library's `malloc`. With that `malloc`
// in the link the real variable wins, and the linker discards the stand-in.
[[gnu::weak]] void tenure_any_malloc() asm("malloc");
#ifdef __PICOLIBC__
[[gnu::weak, gnu::used]] extern void (*const __malloc_sbrk_start)() = tenure_any_malloc;
[[gnu::weak]] extern std::uintptr_t __malloc_sbrk_top;
#else
// The first is newlib's. The second is newlib-nano's, whose stand-in leads to the first.
[[gnu::weak, gnu::used]] extern void (*const __malloc_max_sbrked_mem)() = tenure_any_malloc;
[[gnu::weak, gnu::used]] extern const void* const __malloc_sbrk_start[2] = {
    reinterpret_cast<const void*>(1), &__malloc_max_sbrked_mem};
void* _sbrk(std::ptrdiff_t bytes);
#endif
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tenure::internal::port {
namespace {

using Word = std::uintptr_t;

struct LinkerNames {
  const char *begin, *end;
};

// A script that lacks a name leaves it null. A name with no partner only marks a place in RAM.
constexpr LinkerNames kLinkerNames[] = {
    {_sdata, _edata},                    // ST, and most that follow it
    {_sbss, _ebss},                      //
    {_sccmram, _eccmram},                //
    {__data_start__, __data_end__},      // CMSIS, nRF and pico-sdk
    {__bss_start__, __bss_end__},        //
    {__data_start, __data_end},          // picolibc and GNU ld
    {__bss_start, __bss_end},            //
    {_data, _edata},                     // NXP, TI and libopencm3
    {_bss, _ebss},                       //
    {_image_ram_start, _image_ram_end},  // Zephyr
    {__dtcm_start, __dtcm_end},          //
    {_srelocate, nullptr},               // Microchip
    {__preserve_start__, nullptr},       // picolibc's data that outlasts a reset
    {end, nullptr},                      // After .noinit and the like
};

// Two places in RAM that are closer than this have no hole in the memory map between them.
constexpr Word kSmallestHole = 64 * 1024;

// The same, for two names on either side of .data or .bss.
constexpr Word kLargestUnnamedSection = 1024 * 1024;

// The names are believed only if they lead to these.
volatile char in_data = 1, in_bss;

Word AsWord(const volatile void* pointer) { return reinterpret_cast<Word>(pointer); }

// The names cut memory into stretches. A stretch is searched if a pair of names encloses it, or if
// it is short: thread-local and no-init data lie in such gaps.
bool VisitStaticData(Visitor visit, Word context) {
  int found = 0;
  for (Word begin = 0;;) {
    Word length = ~begin;  // One less than the distance to the next name.
    Word longest = kSmallestHole;
    for (const LinkerNames& names : kLinkerNames) {
      const Word to_first = AsWord(names.begin) + ~begin, to_last = AsWord(names.end) + ~begin;
      if (to_first < length) length = to_first;
      if (to_last < length) length = to_last;
      if (AsWord(names.begin) - 1 < begin && begin < AsWord(names.end)) longest = ~Word{0};
    }
    if (length == ~begin) return found == 2;
    ++length;
    const int inside = (AsWord(&in_data) - begin < length) + (AsWord(&in_bss) - begin < length);
    if (inside != 0) longest |= kLargestUnnamedSection;
    if (begin != 0 && length < longest) {
      found += inside;
      visit(begin, begin + length, context);
    }
    begin += length;
  }
}

// Hides from the compiler that it has seen a definition, which may be only a stand-in.
const volatile Word* Linked(const void* variable) {
  asm("" : "+r"(variable));
  return static_cast<const volatile Word*>(variable);
}

#ifdef __PICOLIBC__

bool VisitMallocMemory(Visitor visit, Word context) {
  const Word begin = *Linked(&__malloc_sbrk_start);
  if (&__malloc_sbrk_top == nullptr) return begin == 0;
  if (begin != 0) visit(begin, __malloc_sbrk_top, context);
  return true;
}

#else

// What `_sbrk_r` has given out. `end` is zero if that is nothing, or is not in one piece.
struct {
  volatile Word begin, end;
} sbrk_memory;

bool VisitMallocMemory(Visitor visit, Word context) {
  // The C library's variables are zero until its `malloc` is first called.
  const volatile Word* in_use = Linked(&__malloc_sbrk_start);
  if (in_use[0] == 1) in_use = reinterpret_cast<const volatile Word*>(in_use[1]);
  const bool is_unused = *in_use == 0;
  const Word last = sbrk_memory.end;
  visit(sbrk_memory.begin, last, context);
  return is_unused || last != 0;
}

#endif

}  // namespace

[[gnu::weak]] bool ForEachRamArea(Visitor visit, Word context) {
  const bool has_statics = VisitStaticData(visit, context);
  return VisitMallocMemory(visit, context) && has_statics && vPortDefineHeapRegions == nullptr;
}

#ifndef __PICOLIBC__

// Takes the place of newlib's, which also only calls `_sbrk`. newlib-nano does not record where its
// memory ends, and to ask `_sbrk` would link that function into a program with no `malloc`.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak, gnu::used]] void* _sbrk_r(struct _reent* /*task*/, std::ptrdiff_t bytes) {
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
