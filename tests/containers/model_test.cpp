// Runs each random program that is linked in, from fixed seeds.

#include "model/model.hpp"

#include "fixture.hpp"
#include "model/elements.hpp"
#include "model/hazards.hpp"

namespace model_test {
namespace {

using namespace gc_test;

class Seeded final : public model::Choices {
 public:
  Seeded(std::uint32_t seed, int steps) : random_(seed), steps_(steps) {}
  bool Remain() override { return steps_-- > 0; }
  std::size_t Below(std::size_t bound) override {
    return (random_.Next() >> 4) % static_cast<std::uint32_t>(bound);
  }

 private:
  test::Random random_;
  int steps_;
};

const char* current_name = "";
std::uint32_t current_seed = 0;

void RunAll(int steps) {
  for (const auto* program = model::Program::first; program != nullptr; program = program->next) {
    current_name = program->name;
    for (current_seed = 1; current_seed <= MODEL_SEEDS; ++current_seed) {
      Seeded choices(current_seed * 0x9E3779B1 + static_cast<std::uint32_t>(steps), steps);
      program->run(choices);
      EXPECT_EQ(Survivors(), 0U);
      EXPECT_EQ(model::instances, 0U);
    }
  }
}

OWN_HEAP_TEST(Hazards, ReachEachOfACallsFirstAllocations) {
  struct Counting final : model::Call {
    void Make() override {
      model::StartHazards();
      for (begun = 1; begun <= 5; ++begun) Allocating(0);
    }
    void Interfere() override { interfered = begun; }
    std::size_t begun = 0, interfered = 0;
  };
  const auto heap = NewHeap();
  GC::SetStress(true);
  bool reached[7] = {};
  for (std::size_t sweep = 1; sweep <= model::kLongestFuse; ++sweep) {
    Counting call;
    model::Attempt(call, {sweep, 0});
    reached[call.interfered] = true;
  }
  for (const int allocation : {1, 2, 3}) EXPECT_TRUE(reached[allocation]);
}

OWN_HEAP_TEST(Containers, AgreeWithTheirModels) {
  const auto heap = NewHeap({kKiB, 0});
  RunAll(1000);
}

OWN_HEAP_TEST(Containers, AgreeWithTheirModelsUnderStress) {
  const auto heap = NewHeap();
  GC::SetStress(true);
  model::erasures = 0;
  RunAll(300);
  EXPECT_GT(model::erasures, 20);
#ifdef __cpp_exceptions
  EXPECT_GT(model::throws, 10);
#endif
}

}  // namespace
}  // namespace model_test

void model::Disagree(const char* check) {
  static char message[200];
  const std::string_view parts[] = {model_test::current_name, ": ", check};
  std::size_t size = 0;
  for (const std::string_view part : parts) {
    size += part.copy(message + size, sizeof message - 1 - size);
  }
  test::FailNow(message, model_test::current_seed);
}
