// What the collector counts on from its tuning, whatever the ratios are.

#include "default/policy.hpp"

#include "memory/table_sizes.hpp"
#include "test.hpp"

namespace tenure::internal::policy_test {
namespace {

// An arena of any size, and any amounts within it.
class Sample {
 public:
  explicit Sample(test::Random& random)
      : arena(std::size_t{128} << random.Below(15)), random_(random) {}

  std::size_t UpTo(std::size_t most) const {
    return (random_.Below(static_cast<std::uint32_t>(most + 1))) >> random_.Below(2) * 6;
  }

  std::size_t arena;

 private:
  test::Random& random_;
};

void ForManySamples(void (*check)(const Sample&)) {
  test::Random random(3);
  for (int i = 0; i < 2000; ++i) check(Sample(random));
}

TEST(Policy, TheRootTableHasAtLeastThePagesThatWereAskedFor) {
  for (std::size_t bytes = 1; bytes < 200; ++bytes) {
    EXPECT_GE(table_sizes::RootPages(4096, bytes) * 2 * kWordBytes, bytes);
    EXPECT_LT((table_sizes::RootPages(4096, bytes) - 1) * 2 * kWordBytes, bytes);
  }
}

TEST(Policy, SomeRootPagesAreSpareButNeverMoreThanThereAre) {
  for (std::size_t pages = 1; pages < 100; ++pages) {
    EXPECT_GT(table_sizes::SpareRootPages(pages), 0U);
    EXPECT_LE(table_sizes::SpareRootPages(pages), pages);
  }
}

TEST(Policy, TheWorklistTakesABlockAndStaysSmall) {
  EXPECT_GT(table_sizes::WorklistBatches(2048), 2U);
  EXPECT_LE(table_sizes::WorklistBatches(16 << 20), 64U);
}

TEST(Policy, TheNurseryLeavesSomeRoomButNeverStarvesForIt) {
  ForManySamples([](const Sample& s) {
    const std::size_t target = s.UpTo(s.arena);
    const std::size_t free = s.UpTo(s.arena);
    const std::size_t share = policy::NurseryShare(target, free, free % 2 == 0);
    EXPECT_LE(share, Min(target, free - free / 32));
    EXPECT_GE(share, Min(target, free / 2));
    EXPECT_LE(policy::DirectAllowance(free, share), free);
  });
}

TEST(Policy, TheNurseryGrowsGraduallyAndPastItsUsualSizeOnlyIfMuchSurvives) {
  ForManySamples([](const Sample& s) {
    const std::size_t target = 1 + s.UpTo(policy::UsualNursery(s.arena) - 1);
    const policy::YoungOutcome young{target, s.UpTo(target), 0};
    EXPECT_LE(policy::NextNursery(s.arena, target, young, true, false), 4 * target);
    EXPECT_LE(policy::NextNursery(s.arena, target, young, true, true),
              policy::UsualNursery(s.arena));
    EXPECT_LE(policy::NextNursery(s.arena, target, {target, 0, 0}, true, false),
              policy::UsualNursery(s.arena));
  });
}

TEST(Policy, TheNurseryKeepsItsUsualSizeWhileDestructorsCostMoreThanSurvivors) {
  ForManySamples([](const Sample& s) {
    const std::size_t target = policy::UsualNursery(s.arena);
    const std::size_t survived = s.UpTo(target / 2);
    EXPECT_EQ(policy::NextNursery(s.arena, target, {target, survived, survived}, true, false),
              target);
  });
}

TEST(Policy, ABufferOfASixteenthOfTheHeapIsAllocatedYoung) {
  ForManySamples([](const Sample& s) {
    const std::size_t size = 1 + s.UpTo(s.arena / 16 - 1);
    const std::size_t target = policy::NurseryForRequest(s.arena, s.UpTo(s.arena), size);
    EXPECT_FALSE(policy::IsLarge(target, size));
  });
}

TEST(Policy, FullCollectionsAreNotPreferredForEver) {
  ForManySamples([](const Sample& s) {
    const policy::FullOutcome full{s.UpTo(s.arena), true};
    std::size_t survived = s.arena;
    for (int collections = 0; collections < 200; ++collections) survived = policy::Fade(survived);
    EXPECT_FALSE(policy::FullIsCheaper(Max<std::size_t>(s.arena, 512), survived, full));
    EXPECT_FALSE(policy::FullIsCheaper(s.arena, s.arena, policy::JudgeFull(full.live, full.live)));
  });
}

}  // namespace
}  // namespace tenure::internal::policy_test
