// A task builds long reports in one preemptible turn, and never rests. Another allocates at every
// tick, and must neither miss one nor wait long for the heap.

#include <algorithm>

#include "board.hpp"
#include "kernel/tick.h"
#include "os.hpp"
#include "tenure/containers.hpp"
#include "tenure/gc.hpp"

#ifndef PERIODS
#define PERIODS 500
#endif

namespace {

using namespace tenure;

constexpr std::uint32_t kLongestWait = 12'000;  // In instructions, from the tick.

Heap<64 * 1024> heap{RealTime{5'000}};
Deque<String> journal;
std::uint32_t reports = 0;

void Report(void* /*unused*/) {
  RunWithHeap(Preemptible{}, [] {
    for (;; ++reports) {
      String report;
      for (int i = 0; i != 100; ++i) {
        String line = "line ";
        line.AppendNumber(i) += ": ";
        RunWithHeap([&] { line += journal.empty() ? "nothing yet" : journal.back().view(); });
        report += line + ", and all is well\n";
      }
    }
  });
}

std::uint32_t InstructionsSince(std::uint32_t tick) {
  constexpr std::uintptr_t kSysTickValue = 0xE000E018;
  const std::uint32_t counts = BOARD_COUNTS_PER_TICK - board::Register(kSysTickValue);
  return ((os::Now() - tick) * BOARD_COUNTS_PER_TICK + counts) *
         (BOARD_INSTRUCTIONS_PER_TICK / 32) / (BOARD_COUNTS_PER_TICK / 32);
}

void Control(void* /*unused*/) {
  std::uint32_t missed = 0;
  std::uint32_t longest = 0;
  for (int period = 0; period != PERIODS; ++period) {
    const std::uint32_t release = os::Now() + 1;
    os::Delay(1);
    RunWithHeap([&] {
      longest = std::max(longest, InstructionsSince(release));
      if (journal.size() == 32) journal.pop_front();
      journal.emplace_back("the valve is at ").AppendNumber(period);
    });
    if (os::Now() != release) ++missed;
  }
  board::Print(missed, " of ", PERIODS, " deadlines missed; the longest wait was ", longest,
               " instructions, beside ", reports, " reports\n");
  board::Exit(missed == 0 && longest <= kLongestWait && reports > PERIODS / 20 ? 0 : 1);
}

template <void (*kEntry)(void*)>
void StartTask(unsigned priority) {
  static os::Block task;
  alignas(8) static std::uint32_t stack[512];
  os::Create(task, kEntry, nullptr, priority, stack, sizeof stack);
}

}  // namespace

void os::OnTick() {}

int main() {
  os::Start([] {
    StartTask<Report>(1);
    StartTask<Control>(2);
  });
  return 1;
}
