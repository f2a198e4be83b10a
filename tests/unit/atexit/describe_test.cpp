#include <cstring>

#include "tenure/fault.hpp"
#include "test.hpp"

namespace {

using tenure::Describe;
using tenure::Fault;

bool StartsWith(const char* text, const char* start) {
  return std::strncmp(text, start, std::strlen(start)) == 0;
}

TEST(Describe, StartsWithTheFaultsName) {
  EXPECT_TRUE(StartsWith(Describe(Fault::kAtexitPoolFull), "kAtexitPoolFull: "));
  EXPECT_TRUE(StartsWith(Describe(Fault::kAtexitSealed), "kAtexitSealed: "));
  EXPECT_TRUE(StartsWith(Describe(Fault{}), "unknown fault: "));
}

TEST(Describe, GivesEachFaultItsOwnCauseAndRemedyOnOneLine) {
  int value = 1;
  for (; !StartsWith(Describe(Fault{value}), "unknown"); ++value) {
    const char* text = Describe(Fault{value});
    const char* cause = std::strstr(text, ": ");
    EXPECT_TRUE(cause != nullptr && std::strstr(cause, "; ") != nullptr);
    EXPECT_TRUE(std::strchr(text, '\n') == nullptr);
    for (int earlier = 1; earlier < value; ++earlier) {
      EXPECT_NE(std::strncmp(text, Describe(Fault{earlier}), std::strcspn(text, " ")), 0);
    }
  }
  EXPECT_GT(value, static_cast<int>(Fault::kPinOutlivesHeap));
}

}  // namespace
