// What a benchmark image is told, and how it reports. QEMU's plugin in meter/ does the counting.

#ifndef TENURE_BENCH_HARNESS_HPP_
#define TENURE_BENCH_HARNESS_HPP_

#include <cstdint>

#include "board.hpp"

namespace bench {

/// QEMU writes this into the board's retained memory before the image starts.
struct Request {
  std::uint32_t workload;
  std::uint32_t ram_bytes;  // For the allocator, bookkeeping included.
  std::uint32_t ballast;    // How many objects a workload keeps, if it has that choice.
  std::uint32_t rounds;     // How many times to run the workload.

  // The rest is for Tenure alone.
  std::uint32_t nursery_bytes;
  std::uint32_t pause;         // For the real-time heap.
  std::uint32_t filler_bytes;  // Of objects that are made first, and outlive the workload.
  std::uint32_t census_every;  // How often to collect, and note what is live.
  std::uint32_t roots, pins, dirty_blocks, stack_words, largest_bytes;  // For the worst cases.
  std::uint32_t other_ram_bytes;  // To search for raw pointers, beside the image's own data.
  std::uint32_t static_bytes;  // The library's own variables, which count as part of `ram_bytes`.
};
extern "C" const Request board_retained;
inline const Request& request = board_retained;

/// The meter counts from a call of the first until a call of the second.
void StartCounting() asm("bench_start");
void StopCounting() asm("bench_stop");

inline void Report(const char* name, std::uint32_t value) { board::Print(name, " ", value, "\n"); }

[[noreturn]] inline void OutOfMemory() {
  Report("out_of_memory", 1);
  board::Exit(0);
}

}  // namespace bench

#endif  // TENURE_BENCH_HARNESS_HPP_
