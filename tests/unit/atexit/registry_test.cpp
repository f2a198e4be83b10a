// The rules of the list, one by one. Each test starts by finalizing what start files registered.

#include <cstring>

#include "tenure/atexit.hpp"
#include "test.hpp"

TENURE_ATEXIT_POOL(4);

namespace {

using tenure::Finalize;
using tenure::GetAtexitStats;

const char kRadio = 0;
const char kDisplay = 0;

char trace[16];

void Trace(void* name) { trace[std::strlen(trace)] = *static_cast<const char*>(name); }

// Whether exactly these entries ran, in this order, since the last call.
bool Ran(const char* names) {
  const bool same = std::strcmp(trace, names) == 0;
  std::memset(trace, 0, sizeof trace);
  return same;
}

int Add(const char* name, const void* module = nullptr, void (*handler)(void*) = Trace) {
  return tenure::RegisterAtexit(handler, const_cast<char*>(name), module);
}

TEST(Registry, RunsNewestFirstAndOnce) {
  Finalize();
  EXPECT_EQ(Add("a"), 0);
  EXPECT_EQ(Add("b", &kRadio), 0);
  EXPECT_EQ(Add("c"), 0);
  Finalize();
  Finalize();
  EXPECT_TRUE(Ran("cba"));
}

TEST(Registry, AModuleRunsOnlyItsOwnAndFreesTheirSlots) {
  Finalize();
  Add("a", &kRadio);
  Add("b", &kDisplay);
  Add("c", &kRadio);
  Add("d");
  Finalize(&kRadio);
  EXPECT_TRUE(Ran("ca"));
  EXPECT_EQ(Add("e"), 0);
  EXPECT_EQ(Add("f"), 0);
  Finalize();
  EXPECT_TRUE(Ran("fedb"));
}

TEST(Registry, AnEntryRegisteredMeanwhileRunsNextIfItMatches) {
  Finalize();
  Add("a", &kRadio);
  Add("b", &kRadio, [](void* name) {
    Trace(name);
    Add("c", &kRadio);
    Add("d", &kDisplay);
  });
  Finalize(&kRadio);
  EXPECT_TRUE(Ran("bca"));
  Finalize();
  EXPECT_TRUE(Ran("d"));
}

TEST(Registry, ASlotIsFreeBeforeItsHandlerRuns) {
  Finalize();
  Add("a", &kRadio, [](void* /*name*/) {
    EXPECT_EQ(GetAtexitStats().used, 3U);
    EXPECT_EQ(Add("e"), 0);
  });
  for (const char* name = "bcd"; *name != '\0'; ++name) Add(name);
  Finalize(&kRadio);
  Finalize();
  EXPECT_TRUE(Ran("edcb"));
}

TEST(Registry, AHandlerMayFinalize) {
  Finalize();
  Add("a");
  Add("b", nullptr, [](void* name) {
    Finalize();
    Trace(name);
  });
  Add("c");
  Finalize();
  EXPECT_TRUE(Ran("cab"));
}

TEST(Registry, ANullHandlerTakesASlotAndRunsNothing) {
  Finalize();
  Add("a");
  EXPECT_EQ(Add("b", nullptr, nullptr), 0);
  EXPECT_EQ(GetAtexitStats().used, 2U);
  Finalize();
  EXPECT_TRUE(Ran("a"));
}

TEST(Registry, AFullPoolRefusesAndKeepsWhatItHas) {
  Finalize();
  const test::ToleratedFault full(tenure::Fault::kAtexitPoolFull);
  const auto refused = GetAtexitStats().refused;
  for (const char* name = "abcd"; *name != '\0'; ++name) EXPECT_EQ(Add(name), 0);
  EXPECT_NE(Add("e"), 0);
  EXPECT_EQ(full.count(), 1);
  Finalize();
  EXPECT_TRUE(Ran("dcba"));

  const tenure::AtexitStats stats = GetAtexitStats();
  EXPECT_EQ(stats.capacity, 4U);
  EXPECT_EQ(stats.used, 0U);
  EXPECT_EQ(stats.peak, 4U);
  EXPECT_EQ(stats.refused, refused + 1);
}

FAULT_TEST(Registry, SealingStopsRegistrationButNotFinalizing, tenure::Fault::kAtexitSealed) {
  Add("a");
  tenure::SealAtexit();
  Finalize();
  if (Ran("a")) Add("b");
}

}  // namespace
