// What a benchmark image is told, and how it counts and reports.

#ifndef TENURE_BENCH_HARNESS_HPP_
#define TENURE_BENCH_HARNESS_HPP_

#include <cstdint>

#include "board.hpp"

namespace bench {

/// What to measure besides the total, which any probe spoils.
enum class Probe : std::uint32_t { kNone, kPauses, kStack };

/// QEMU writes this into the board's retained memory before the image starts.
struct Request {
  std::uint32_t workload;
  std::uint32_t ram_bytes;      // For the allocator, bookkeeping included.
  std::uint32_t ballast;        // How many objects the crowded workloads keep.
  std::uint32_t nursery_bytes;  // Tenure only.
  Probe probe;                  // Tenure only.
  std::uint32_t full_every;     // Tenure only: one collection in this many is made a full one.
};
extern "C" const Request board_retained;
inline const Request& request = board_retained;

/// CMSDK timer 0 counts down once in this many instructions. `main` checks that.
inline constexpr std::uint32_t kInstructionsPerTick = 40;

inline void StartClock() {
  board::Register(0x40000008) = ~0U;
  board::Register(0x40000000) = 1;
}

inline std::uint32_t Instructions() { return ~board::Register(0x40000004) * kInstructionsPerTick; }

inline void Report(const char* name, std::uint32_t value) { board::Print(name, " ", value, "\n"); }

[[noreturn]] inline void OutOfMemory() {
  Report("out_of_memory", 1);
  board::Exit(0);
}

}  // namespace bench

#endif  // TENURE_BENCH_HARNESS_HPP_
