// The parts of the meter that need no QEMU. `./dev bench` checks the whole on known code.

#include <gtest/gtest.h>

#include "meter/calls.hpp"
#include "meter/pauses.hpp"

namespace meter {
namespace {

Exit ExitOf(std::uint16_t first, std::uint16_t second = 0) {
  const std::uint16_t code[] = {first, second};
  return meter::ExitOf(code);
}

TEST(Exits, Calls) {
  EXPECT_EQ(ExitOf(0xF7FF, 0xFFFE), Exit::kCall);  // bl
  EXPECT_EQ(ExitOf(0x4798), Exit::kCall);          // blx r3
}

TEST(Exits, Returns) {
  EXPECT_EQ(ExitOf(0x4770), Exit::kPerhapsReturn);          // bx lr
  EXPECT_EQ(ExitOf(0xBD10), Exit::kPerhapsReturn);          // pop {r4, pc}
  EXPECT_EQ(ExitOf(0xE8BD, 0x81F0), Exit::kPerhapsReturn);  // pop {r4-r8, pc}
  EXPECT_EQ(ExitOf(0xF85D, 0xFB04), Exit::kPerhapsReturn);  // ldr pc, [sp], #4
}

TEST(Exits, Others) {
  EXPECT_EQ(ExitOf(0xF7FF, 0xBFFE), Exit::kOther);  // b.w
  EXPECT_EQ(ExitOf(0xE8BD, 0x41F0), Exit::kOther);  // pop {r4-r8, lr}
  EXPECT_EQ(ExitOf(0xBC10), Exit::kOther);          // pop {r4}
}

TEST(CallStack, RecursionReturnsOneLevelAtATime) {
  CallStack calls;
  Site site;
  calls.Call(site);
  calls.Call(site);
  calls.ReturnTo(site);
  EXPECT_EQ(calls.depth(), 1U);
}

TEST(CallStack, AJumpElsewhereIsNoReturn) {
  CallStack calls;
  Site site;
  calls.Call(site);
  calls.ReturnTo(Site{});
  EXPECT_EQ(calls.depth(), 1U);
}

TEST(CallStack, AReturnEndsTheCallsThatNeverCameBack) {
  CallStack calls;
  Site outer;
  Site abandoned;
  calls.Call(outer);
  calls.Call(abandoned);
  calls.ReturnTo(outer);
  EXPECT_EQ(calls.depth(), 0U);
  EXPECT_EQ(abandoned.awaited, 0U);
}

TEST(MostPaused, AgreesWithTryingEveryStretch) {
  const std::vector<Pause> pauses = {{3, 5}, {9, 20}, {21, 22}, {40, 47}, {48, 55}, {90, 91}};
  for (std::uint64_t window = 1; window < 100; ++window) {
    std::uint64_t most = 0;
    for (std::uint64_t from = 0; from < 100; ++from) {
      std::uint64_t sum = 0;
      for (const Pause& pause : pauses) {
        sum += std::clamp(pause.end, from, from + window) -
               std::clamp(pause.begin, from, from + window);
      }
      most = std::max(most, sum);
    }
    EXPECT_EQ(MostPaused(pauses, window), most) << "window " << window;
  }
}

}  // namespace
}  // namespace meter
