// Times every allocation that leaves the inline path. The linker's --wrap sends them here, so the
// library under test is the one that ships.

#include <algorithm>

#include "harness.hpp"
#include "tenure/gc.hpp"

using tenure::internal::heap_state;
using tenure::internal::IfFull;
using tenure::internal::TypeInfo;

void* Real(const TypeInfo& type, std::size_t granules, IfFull if_full) asm("__real_" SLOW_PATH);
void* Wrapper(const TypeInfo& type, std::size_t granules, IfFull if_full) asm("__wrap_" SLOW_PATH);

namespace {

std::uint32_t longest_young = 0;
std::uint32_t longest_full = 0;
std::uint32_t deepest_stack = 0;

[[gnu::noinline]] void* OnPaintedStack(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  constexpr std::uint32_t kPaint = 0xA5A5A5A5;
  constexpr std::uint32_t kWords = 256;
  volatile std::uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  for (std::uint32_t i = 1; i <= kWords; ++i) *(top - i) = kPaint;
  void* const result = Real(type, granules, if_full);
  std::uint32_t used = kWords;
  while (*(top - used) == kPaint) --used;
  deepest_stack = std::max(deepest_stack, 4 * used);
  return result;
}

[[gnu::noinline]] void* Probed(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  const std::uint32_t period = bench::request.full_every;
  if (period != 0 && heap_state.collections[0] % period == period - 1)
    heap_state.policy.full_is_due = true;
  if (bench::request.probe == bench::Probe::kStack) return OnPaintedStack(type, granules, if_full);
  const std::size_t full_before = heap_state.collections[1];
  const std::uint32_t start = bench::Instructions();
  void* const result = Real(type, granules, if_full);
  std::uint32_t& longest = heap_state.collections[1] != full_before ? longest_full : longest_young;
  longest = std::max(longest, bench::Instructions() - start);
  return result;
}

}  // namespace

void* Wrapper(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  if (bench::request.probe == bench::Probe::kNone) return Real(type, granules, if_full);
  return Probed(type, granules, if_full);
}

namespace bench {

void ReportPauses() {
  Report("young_pause", longest_young);
  Report("full_pause", longest_full);
  Report("stack", deepest_stack);
  Report("young_collections", heap_state.collections[0] - heap_state.collections[1]);
  Report("full_collections", heap_state.collections[1]);
}

}  // namespace bench

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (fault == Fault::kOutOfMemory) bench::OutOfMemory();
  board::Print(Describe(fault), "\n");
  board::Exit(1);
}
