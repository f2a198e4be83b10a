// The tasks' random program on real threads, beside one that does only what needs no lock.

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "heap_kind.hpp"
#include "task_program.hpp"

namespace {

constexpr std::size_t kHeapBytes = 32768;

void Watch(const std::atomic<bool>& done) {
  while (!done) {
    const std::size_t free_bytes = tenure::RunWithoutHeap(tenure::GC::GetFreeBytes);
    if (free_bytes >= kHeapBytes) task_program::Disagree("free_bytes < kHeapBytes");
    task_program::Pause(true);
  }
}

void RunThreads(gc_test::HeapKind kind, bool stress) {
  const auto heap = gc_test::NewHeapOfKind<kHeapBytes>(kind);
  tenure::GC::SetStress(stress);
  std::atomic<bool> done = false;
  std::thread watcher([&] { Watch(done); });
  const int steps = stress ? 40 : 150;
  std::vector<std::thread> others;
  for (int seat = 1; seat != task_program::kSeats; ++seat) {
    others.emplace_back(task_program::Run, seat, 0x1234567 * seat, steps, nullptr);
  }
  task_program::Run(0, 0x456789A, steps);
  for (std::thread& thread : others) thread.join();
  task_program::Finish();
  done = true;
  watcher.join();
}

}  // namespace

void task_program::Pause(bool long_enough) {
  std::this_thread::sleep_for(std::chrono::microseconds(long_enough ? 200 : 1));
}

void task_program::Disagree(const char* check) {
  std::fprintf(stderr, "FAILED: %s\n", check);
  std::abort();
}

int main() {
  for (const gc_test::HeapKind kind : gc_test::kHeapKinds) {
    for (const bool stress : {false, true}) RunThreads(kind, stress);
  }
}
