// What every set of workloads is made of. A set's header ends with `kWorkloads`, in the order that
// `SETS` in images.py gives.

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

}  // namespace bench

#endif  // TENURE_BENCH_WORKLOAD_HPP_
