#include "tenure/atexit.hpp"
#include "test.hpp"

// A program keeps this line when it switches between the two components.
TENURE_ATEXIT_POOL(1);

namespace {

TEST(Discard, EveryRegistrationSucceedsAndNothingRuns) {
  int runs = 0;
  tenure::SealAtexit();
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(tenure::RegisterAtexit([](void* count) { ++*static_cast<int*>(count); }, &runs), 0);
  }
  const tenure::AtexitStats stats = tenure::GetAtexitStats();
  EXPECT_EQ(stats.capacity + stats.used + stats.peak + stats.refused, 0U);
  tenure::FinalizeThreadLocals();
  tenure::Finalize();
  EXPECT_EQ(runs, 0);
}

}  // namespace
