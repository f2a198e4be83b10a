// Lets libFuzzer make the choices of the model test's random programs.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "fuzzer_memory.hpp"
#include "heap_kind.hpp"
#include "random_program.hpp"
#include "tenure/gc.hpp"

namespace {

class Fuzzed final : public random_program::Choices {
 public:
  Fuzzed(const std::uint8_t* data, std::size_t size) : input_(data, size) {}
  bool Remain() override { return input_.remaining_bytes() != 0; }
  std::uint32_t Below(std::uint32_t bound) override {
    return input_.ConsumeIntegralInRange<std::uint32_t>(0, bound - 1);
  }

 private:
  FuzzedDataProvider input_;
};

}  // namespace

void random_program::Disagree(const char* check) {
  std::fprintf(stderr, "The heap and the model disagree: %s\n", check);
  std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const FuzzerMemory left_out;
  Fuzzed choices(data, size);
  const std::size_t bytes = 3072 + choices.Below(16384);
  const std::unique_ptr<char[]> region(new char[bytes]);  // The sanitizer guards both its ends.
  const tenure::HeapOptions options{choices.Below(8) * bytes / 12, 0};
  const bool real_time = choices.Below(2) == 0;
  const tenure::RealTime limit{gc_test::kShortestPause.pause << choices.Below(4)};
  const auto heap = real_time ? tenure::RegionHeap(limit, region.get(), bytes, options)
                              : tenure::RegionHeap(region.get(), bytes, options);
  tenure::GC::SetStress(choices.Below(8) == 0);
  random_program::Run(choices, {real_time, true});
  return 0;
}
