// What a host build does when the program replaces no hook.

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "tenure/atexit.hpp"

namespace {

void Count(void* runs) { ++*static_cast<int*>(runs); }

void Overflow() {
  for (int i = 0; i <= 64; ++i) tenure::RegisterAtexit(nullptr, nullptr);
}

TEST(HostPortDeathTest, AFaultPrintsItsDescriptionAndAborts) {
  EXPECT_EXIT(Overflow(), testing::KilledBySignal(SIGABRT),
              "tenure: kAtexitPoolFull: .*raise TENURE_ATEXIT_POOL");
}

TEST(HostPort, TheHostKeepsItsOwnRuntime) {
  EXPECT_EQ(std::atexit([] { tenure::Finalize(); }), 0);
  EXPECT_EQ(tenure::GetAtexitStats().used, 0U);
}

TEST(HostPort, ThreadsShareThePool) {
  constexpr int kRounds = 5000;
  constexpr int kEntries = 8;
  const auto load_and_unload = [](int* runs) {
    for (int round = 0; round < kRounds; ++round) {
      for (int i = 0; i < kEntries; ++i) tenure::RegisterAtexit(Count, runs, runs);
      tenure::Finalize(runs);
    }
  };
  int ours = 0;
  int theirs = 0;
  std::thread other(load_and_unload, &theirs);
  load_and_unload(&ours);
  other.join();
  EXPECT_EQ(ours, kRounds * kEntries);
  EXPECT_EQ(theirs, kRounds * kEntries);
}

}  // namespace
