// Stress mode refuses a root in RAM that is not searched for raw pointers.

#include <new>

#include "fixture.hpp"

extern "C" char board_stack_top[];

namespace gc_test::unsearched_test {
namespace {

// Far from static data, from malloc's memory and from the stack, as a second bank would be.
constexpr std::size_t kBankBytes = 256;
void* Bank() {
  return reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(board_stack_top) - 100 * kKiB);
}

void KeepAChainInTheBank(void (*meanwhile)()) {
  auto* const root = ::new (Bank()) Pointer<Node>(MakeChain(3));
  meanwhile();
  EXPECT_TRUE(IsChain(*root, 3));
  root->~Pointer();
}

HEAP_FAULT_TEST(UnsearchedRam, ARootThatComesUnderStress, Fault::kUnsearchedRam) {
  GC::SetStress(true);
  KeepAChainInTheBank([] {});
}

HEAP_FAULT_TEST(UnsearchedRam, ARootThatWasThereBefore, Fault::kUnsearchedRam) {
  KeepAChainInTheBank([] { GC::SetStress(true); });
}

OWN_HEAP_TEST(UnsearchedRam, HoldsARootWithoutStress) {
  const auto heap = NewHeap();
  KeepAChainInTheBank(Shake);
}

HEAP_TEST(UnsearchedRam, IsAcceptedWithARangeOfEitherKind) {
  for (const RamRange::Kind kind : {RamRange::kHasPointers, RamRange::kNoPointers}) {
    const RamRange bank(Bank(), kBankBytes, kind);
    KeepAChainInTheBank(Shake);
  }
}

}  // namespace
}  // namespace gc_test::unsearched_test
