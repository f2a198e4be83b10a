// A real timer interrupt registers while the program registers and finalizes.

#include <cstdint>

#include "board.hpp"
#include "tenure/atexit.hpp"
#include "test.hpp"

namespace {

constexpr unsigned kOwnEntries = 4;
constexpr unsigned kMaxTicks = 200;

const char kModules[2] = {};

// One counter of runs per entry.
std::uint8_t own_runs[kOwnEntries];
std::uint8_t tick_runs[kMaxTicks];
volatile unsigned ticks = 0;
volatile unsigned tick_limit = 0;

bool Masked() {
  std::uint32_t mask = 0;
  asm volatile("mrs %0, primask" : "=r"(mask));
  return mask != 0;
}

void Count(void* runs) {
  EXPECT_FALSE(Masked());
  ++*static_cast<std::uint8_t*>(runs);
}

// Unloading the first module leaves a hole under newer entries.
void LoadAndUnload() {
  for (unsigned i = 0; i < kOwnEntries; ++i) {
    tenure::RegisterAtexit(Count, &own_runs[i], &kModules[i % 2]);
  }
  tenure::Finalize(&kModules[0]);
  tenure::Finalize();
}

// Runs the program under a timer, checks that each entry ran once, and gives the number of ticks.
unsigned RunWithTimer(std::uint32_t period, unsigned max_ticks) {
  ticks = 0;
  tick_limit = max_ticks;
  board::StartSysTick(period);
  LoadAndUnload();
  board::StopSysTick();
  tenure::Finalize();

  for (std::uint8_t& runs : own_runs) EXPECT_EQ(runs--, 1);
  for (unsigned i = 0; i < ticks; ++i) EXPECT_EQ(tick_runs[i]--, 1);
  return ticks;
}

TEST(Interrupts, OneAtEveryInstructionLosesAndRepeatsNothing) {
  std::uint32_t delay = 2;
  while (RunWithTimer(delay, 1) == 1) ++delay;
  EXPECT_GT(delay, 300U);
}

TEST(Interrupts, AFastTimerLosesAndRepeatsNothing) {
  unsigned total = 0;
  for (std::uint32_t period = 100; period < 500; period += 7) {
    total += RunWithTimer(period, kMaxTicks);
  }
  EXPECT_GT(total, 500U);
}

TEST(Interrupts, AMaskedCallerStaysMasked) {
  asm volatile("cpsid i" : : : "memory");
  tenure::RegisterAtexit(nullptr, nullptr);
  tenure::Finalize();
  EXPECT_TRUE(Masked());
  asm volatile("cpsie i" : : : "memory");
}

}  // namespace

TENURE_ATEXIT_POOL(1 + kOwnEntries + kMaxTicks);

void SysTick_Handler() {
  const unsigned tick = ticks;
  if (tick == tick_limit) return board::StopSysTick();
  tenure::RegisterAtexit(Count, &tick_runs[tick], &kModules[tick % 2]);
  ticks = tick + 1;
}
