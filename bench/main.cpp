// Runs the requested workload on the allocator that this image was built with.

// clang-format off
#include ALLOCATOR
#include "workloads.hpp"
// clang-format on

namespace {

bool ClockCountsInstructions() {
  constexpr std::uint32_t kInstructions = 200000;
  std::uint32_t turns = kInstructions / 2;
  const std::uint32_t start = bench::Instructions();
  asm volatile("1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
  return bench::Instructions() - start - kInstructions <= bench::kInstructionsPerTick;
}

}  // namespace

int main() {
  bench::StartClock();
  if (!ClockCountsInstructions()) {
    board::Print("The timer does not count instructions: run QEMU with -icount shift=0\n");
    return 1;
  }
  const bench::Workload& workload = bench::kWorkloads[bench::request.workload];
  const bench::Allocator allocator(workload.largest_object);
  const std::uint32_t start = bench::Instructions();
  const bench::Outcome outcome = workload.run();
  bench::Report("instructions", bench::Instructions() - start);
  bench::Report("steps", outcome.steps);
  bench::Report("checksum", outcome.checksum);
}
