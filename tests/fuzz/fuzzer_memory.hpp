#ifndef TENURE_TESTS_FUZZ_FUZZER_MEMORY_HPP_
#define TENURE_TESTS_FUZZ_FUZZER_MEMORY_HPP_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>

#include "../../src/port/host/malloc_blocks.hpp"
#include "tenure/gc.hpp"

/// Leaves libFuzzer's large `malloc` blocks out of the search for raw pointers, which would read
/// over 20 MB of them. Make it first for each input: whatever is allocated later is still searched.
class FuzzerMemory {
 public:
  FuzzerMemory() {
    tenure::internal::port::ForEachMallocBlock(LeaveOutIfLarge, reinterpret_cast<Word>(this));
  }

 private:
  using Word = std::uintptr_t;
  static constexpr std::size_t kLargeBytes = std::size_t{64} * 1024;

  static void LeaveOutIfLarge(Word begin, Word end, Word context) {
    FuzzerMemory& self = *reinterpret_cast<FuzzerMemory*>(context);
    if (end - begin < kLargeBytes || self.count_ == std::size(self.ranges_)) return;
    self.ranges_[self.count_++].emplace(reinterpret_cast<void*>(begin), end - begin,
                                        tenure::RamRange::kNoPointers);
  }

  std::optional<tenure::RamRange> ranges_[16];
  std::size_t count_ = 0;
};

#endif  // TENURE_TESTS_FUZZ_FUZZER_MEMORY_HPP_
