#include "tenure/atexit.hpp"
#include "test.hpp"

TENURE_ATEXIT_POOL(8);

namespace {

const char kModule = 0;

void Count(void* counter) { ++*static_cast<int*>(counter); }

FAULT_TEST(Atexit, RegistrationAfterSealing, tenure::Fault::kAtexitSealed) {
  tenure::SealAtexit();
  tenure::RegisterAtexit(Count, nullptr);
}

TEST(Atexit, AnEntryRunsOnce) {
  int runs = 0;
  EXPECT_EQ(tenure::RegisterAtexit(Count, &runs, &kModule), 0);
  tenure::Finalize(&kModule);
  tenure::Finalize(&kModule);
  EXPECT_EQ(runs, 1);
}

}  // namespace
