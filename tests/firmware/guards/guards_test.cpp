// Local statics against interrupts and against themselves.

#include <cstdint>

#include "board.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/port.hpp"
#include "test.hpp"

extern "C" {
int __cxa_guard_acquire(int* guard);
void __cxa_guard_release(int* guard);
}

namespace {

using tenure::Fault;

void (*volatile on_interrupt)() = nullptr;
volatile int locks = 0;
volatile int depth = 0;

void Interrupt(void (*handler)()) {
  on_interrupt = handler;
  board::TriggerPendSV();
}

int Count(volatile int& runs) {
  runs = runs + 1;
  return runs;
}

TEST(Guards, TheInitialiserRunsOnceAndOnlyItLocks) {
  static volatile int runs = 0;
  const int locks_before = locks;
  for (volatile int use = 0; use < 3; use = use + 1) {
    static const int value = Count(runs);
    EXPECT_EQ(value, 1);
  }
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(locks, locks_before + 1);
  EXPECT_EQ(depth, 0);
}

TEST(Guards, NestedStaticsNestTheLock) {
  static const int outer = [] {
    static const int inner = depth;
    return inner * 10 + depth;
  }();
  EXPECT_EQ(outer, 21);
  EXPECT_EQ(depth, 0);
}

TEST(Guards, AnInterruptInitialisesAnotherStaticMeanwhileWithoutTheLock) {
  static volatile int depth_in_handler = 0;
  static const int seen = [] {
    Interrupt([] {
      static const int inner = depth;
      depth_in_handler = inner;
    });
    return depth_in_handler;
  }();
  EXPECT_EQ(seen, 1);
  EXPECT_EQ(depth, 0);
}

TEST(Guards, MaskedInterruptsStayMasked) {
  static volatile int runs = 0;
  const std::uint32_t state = tenure::EnterCritical();
  Interrupt([] { Count(runs); });
  static const int during = runs;
  const int after = runs;
  tenure::ExitCritical(state);
  board::TriggerPendSV();
  EXPECT_EQ(during, 0);
  EXPECT_EQ(after, 0);
  EXPECT_GT(runs, 0);
}

void Recurse() {
  static void (*volatile again)() = Recurse;
  [[maybe_unused]] static const bool built = (again(), true);
}

FAULT_TEST(Guards, Recursion, Fault::kGuardReentered) { Recurse(); }

void EnterFromInterrupt() {
  [[maybe_unused]] static const bool built = (Interrupt(EnterFromInterrupt), true);
}

FAULT_TEST(Guards, AnInterruptEntersTheHalfBuiltStatic, Fault::kGuardReentered) {
  EnterFromInterrupt();
}

// The race: a timer interrupt lands on each instruction of the first use in turn. The handler
// leaves a guard that is claimed and not done alone, as that would be the fault above.
int race_guard = 0;
volatile int race_runs = 0;
volatile bool handler_won = false;

bool RaceForGuard() {
  if (__cxa_guard_acquire(&race_guard) == 0) return false;
  Count(race_runs);
  __cxa_guard_release(&race_guard);
  return true;
}

// Runs 1,000 `nop`s, less the first `count`.
[[gnu::naked, gnu::noinline]] void SkipNops(int /*count*/) {
  asm volatile(
      ".syntax unified\n lsls r0, #1\n add pc, r0\n nop\n"
      ".rept 1000\n nop\n .endr\n bx lr");
}

void RaceOnce(int head_start) {
  race_guard = 0;
  race_runs = 0;
  handler_won = false;
  on_interrupt = [] {
    board::StopSysTick();
    if (race_guard == 0 || (race_guard & 1) != 0) handler_won = RaceForGuard();
    on_interrupt = nullptr;
  };
  board::StartSysTick(12);
  SkipNops(head_start);
  RaceForGuard();
  while (on_interrupt != nullptr) {
  }
}

void RaceAtEveryInstruction() {
  int handler_wins = 0;
  for (int head_start = 0; head_start < 1000; ++head_start) {
    RaceOnce(head_start);
    EXPECT_EQ(race_runs, 1);
    EXPECT_EQ(depth, 0);
    handler_wins += handler_won ? 1 : 0;
  }
  EXPECT_GT(handler_wins, 0);
  EXPECT_LT(handler_wins, 1000);
}

volatile bool masking = true;

TEST(Guards, OneSideWinsARace) { RaceAtEveryInstruction(); }

TEST(Guards, OneSideWinsARaceWithAHandlerThatCannotBeMasked) {
  masking = false;
  RaceAtEveryInstruction();
  masking = true;
}

}  // namespace

void PendSV_Handler() { on_interrupt(); }
void SysTick_Handler() { on_interrupt(); }

std::uint32_t tenure::EnterCritical() {
  std::uint32_t mask = 0;
  asm volatile("mrs %0, primask" : "=r"(mask));
  if (masking) asm volatile("cpsid i" : : : "memory");
  return mask;
}

void tenure::ExitCritical(std::uint32_t state) {
  asm volatile("msr primask, %0" : : "r"(state) : "memory");
}

void tenure::LockStaticInit() {
  EXPECT_FALSE(internal::port::InInterrupt());
  Count(locks);
  Count(depth);
}

void tenure::UnlockStaticInit() {
  EXPECT_FALSE(internal::port::InInterrupt());
  depth = depth - 1;
}
