// Lets libFuzzer make the choices of the containers' random programs.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "fuzzer_memory.hpp"
#include "heap_kind.hpp"
#include "model/elements.hpp"
#include "model/model.hpp"

namespace {

class Fuzzed final : public model::Choices {
 public:
  Fuzzed(const std::uint8_t* data, std::size_t size) : input_(data, size) {}
  bool Remain() override { return input_.remaining_bytes() != 0; }
  std::size_t Below(std::size_t bound) override {
    return input_.ConsumeIntegralInRange<std::size_t>(0, bound - 1);
  }

 private:
  FuzzedDataProvider input_;
};

const model::Program& ChooseProgram(Fuzzed& choices) {
  std::vector<const model::Program*> programs;
  for (const auto* each = model::Program::first; each != nullptr; each = each->next) {
    programs.push_back(each);
  }
  return *programs[choices.Below(programs.size())];
}

}  // namespace

void model::Disagree(const char* check) {
  std::fprintf(stderr, "A container and its model disagree: %s\n", check);
  std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using gc_test::kHeapKinds;
  const FuzzerMemory left_out;
  Fuzzed choices(data, size);
  const auto kind = kHeapKinds[choices.Below(std::size(kHeapKinds))];
  const auto heap =
      gc_test::NewHeapOfKind<4096 * sizeof(void*)>(kind, {choices.Below(4) * 1024, 0});
  tenure::GC::SetStress(choices.OneIn(2));
  ChooseProgram(choices).run(choices);
  tenure::GC::Collect();
  MODEL_CHECK(tenure::GC::Verify());
  MODEL_CHECK(tenure::GC::GetStats().objects == 0);
  MODEL_CHECK(model::instances == 0);
  return 0;
}
