// Workloads for `Allocate` and `Free`. One step is one of each. docs/allocator.md defines them.

#include <cstdint>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {

constexpr U32 kSteps = 20000;

[[gnu::always_inline]] inline U32* Filled(U32 bytes, U32 value) {
  auto* const block = static_cast<U32*>(Allocate(bytes));
  if (block == nullptr) OutOfMemory();
  *block = value;
  return block;
}

// Replaces a random one of `kBlocks` with a block of `kLeast` to `kMost` bytes.
template <U32 kBlocks, U32 kLeast, U32 kMost>
Outcome Replace() {
  U32* blocks[kBlocks];
  for (U32*& block : blocks) block = Filled(kLeast, 0);
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kSteps; ++i) {
    const U32 choice = random.Next();
    U32*& block = blocks[choice % kBlocks];
    sum = 31 * sum + *block;
    Free(block);
    block = Filled(kLeast + (choice >> 8) % (kMost - kLeast + 1), i);
  }
  for (U32* const block : blocks) Free(block);
  return {kSteps, sum};
}

inline Outcome Batches() {
  constexpr U32 kBatch = 200;
  U32* blocks[kBatch];
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kSteps; i += kBatch) {
    for (U32*& block : blocks) block = Filled(8 + random.Next() % 57, i);
    for (U32* const block : blocks) {
      sum = 31 * sum + *block;
      Free(block);
    }
  }
  return {kSteps, sum};
}

inline constexpr Workload kWorkloads[] = {{Replace<32, 24, 24>, 0},
                                          {Replace<64, 8, 256>, 0},
                                          {Batches, 0},
                                          {Replace<4, 1024, 4096>, 0},
                                          {Replace<1, 24, 24>, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
