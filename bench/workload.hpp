// What every set of workloads is made of.

#ifndef TENURE_BENCH_WORKLOAD_HPP_
#define TENURE_BENCH_WORKLOAD_HPP_

#include <cstddef>
#include <cstdint>

#include "harness.hpp"

namespace bench {

using U32 = std::uint32_t;

struct Outcome {
  U32 steps, checksum;
};

struct Workload {
  Outcome (*run)();
  std::size_t largest_object;  // Only the fixed pool needs to know.
};

class Random {
 public:
  U32 Next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_;
  }

 private:
  U32 state_ = 0x12345678;
};

/// The whole of an image's `main`. `workloads` is in the order that `SETS` in images.py gives.
template <typename Allocator>
void RunRequested(const Workload* workloads) {
  const Workload& workload = workloads[request.workload];
  const Allocator allocator(workload.largest_object);
  Outcome outcome{};
  StartCounting();
  for (U32 i = 0; i < request.rounds; ++i) outcome = workload.run();
  StopCounting();
  Report("steps", outcome.steps * request.rounds);
  Report("checksum", outcome.checksum);
}

}  // namespace bench

#endif  // TENURE_BENCH_WORKLOAD_HPP_
