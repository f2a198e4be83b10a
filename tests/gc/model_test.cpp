#include "heap_kind.hpp"
#include "random_program.hpp"
#include "tenure/gc.hpp"
#include "test.hpp"

namespace {

using gc_test::HeapKind;

// QEMU is the slower by far, and runs this in four configurations.
constexpr bool kOnHost = sizeof(void*) == 8;
constexpr std::uint32_t kSeeds = kOnHost ? 8 : 1;
constexpr int kSteps = kOnHost ? 2500 : 1500;

class Seeded final : public random_program::Choices {
 public:
  Seeded(std::uint32_t seed, int steps) : random_(seed), steps_(steps) {}
  bool Remain() override { return steps_-- > 0; }
  std::uint32_t Below(std::uint32_t bound) override { return (random_.Next() >> 4) % bound; }

 private:
  test::Random random_;
  int steps_;
};

std::uint32_t running_seed = 0;

// Gives how many allocations were refused.
template <std::size_t Bytes, HeapKind kKind = HeapKind::kDefault>
std::size_t RunSeeds(tenure::HeapOptions options = {}, bool stress = false) {
  constexpr bool kRealTime = kKind == HeapKind::kRealTime;
  std::size_t refused = 0;
  for (running_seed = Bytes; running_seed != Bytes + kSeeds; ++running_seed) {
    const auto heap = gc_test::NewHeapOfKind<Bytes>(kKind, options);
    tenure::GC::SetStress(stress);
    Seeded choices(running_seed, kSteps);
    const random_program::Coverage coverage =
        random_program::Run(choices, {kRealTime, options.root_bytes == 0});
    EXPECT_GT(coverage.made, 100U);
    EXPECT_GT(coverage.moved, 20U);
    EXPECT_GT(coverage.weak_cleared, 0U);
    EXPECT_GT(coverage.seen_by_destructors, 20U);
    EXPECT_GT(coverage.revived, 0U);
    EXPECT_GT(coverage.raw_checked, 100U);
    EXPECT_EQ(coverage.steps > 100, kRealTime);
    refused += coverage.refused;
  }
  return refused;
}

TEST(Model, SmallestHeap) { EXPECT_GT(RunSeeds<2048>(), 0U); }
TEST(Model, CrowdedHeap) { EXPECT_GT(RunSeeds<6001>(), 0U); }
TEST(Model, RoomyHeap) { RunSeeds<32768>(); }
TEST(Model, TinyNurseryAndFewRoots) { RunSeeds<12000>({300, 14 * sizeof(void*)}); }
TEST(Model, NurseryLargerThanTheFreeSpace) { RunSeeds<10000>({8000, 0}); }
TEST(Model, UnderStress) { RunSeeds<9000>({}, true); }

TEST(RealTimeModel, SmallestHeap) { EXPECT_GT((RunSeeds<2048, HeapKind::kRealTime>()), 0U); }
TEST(RealTimeModel, CrowdedHeap) { EXPECT_GT((RunSeeds<6001, HeapKind::kRealTime>()), 0U); }
TEST(RealTimeModel, RoomyHeap) { RunSeeds<32768, HeapKind::kRealTime>(); }
TEST(RealTimeModel, FewRoots) { RunSeeds<12000, HeapKind::kRealTime>({0, 14 * sizeof(void*)}); }
TEST(RealTimeModel, UnderStress) { RunSeeds<9000, HeapKind::kRealTime>({}, true); }

}  // namespace

void random_program::Disagree(const char* check) { test::FailNow(check, running_seed); }
