// Without a sanitizer, `malloc`'s memory is found another way. This has no test framework, so that
// it needs no second copy of one.

#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "holding.hpp"

namespace {

using ram_test::MovesDespite;
using ram_test::Slot;

tenure::Heap<4096 * sizeof(void*)> heap;
Slot in_data = "not zero";
Slot in_bss[4096];
thread_local Slot in_thread;

int failures = 0;

void Expect(bool is_true, const char* what) {
  if (!is_true) std::printf("FAILED: %s\n", what);
  failures += is_true ? 0 : 1;
}

Slot* NewSlots(std::size_t count) { return static_cast<Slot*>(std::calloc(count, sizeof(Slot))); }

}  // namespace

int main() {
  Expect(MovesDespite(nullptr), "an object with no raw pointer moves");
  Expect(!MovesDespite(&in_data), ".data is searched");
  Expect(!MovesDespite(&in_bss[0]) && !MovesDespite(&in_bss[4095]), ".bss is searched");
  Expect(!MovesDespite(&in_thread), "thread-locals are searched");
  Expect(!MovesDespite(NewSlots(3) + 2), "a small block is searched");
  Expect(!MovesDespite(NewSlots(100'000) + 99'999), "a mapped block is searched");

  Slot* in_another_arena = nullptr;
  std::promise<void> finish;
  std::thread other([&] {
    in_another_arena = NewSlots(3);
    finish.get_future().wait();
  });
  Expect(!MovesDespite(nullptr) && tenure::GC::GetStats().searched_bytes == 0,
         "nothing moves while another thread could unmap a block");
  finish.set_value();
  other.join();
  while (tenure::GC::GetStats().searched_bytes == 0)
    std::this_thread::yield();  // Until it is gone.
  Expect(!MovesDespite(in_another_arena), "another thread's arena is searched");
  Expect(MovesDespite(nullptr), "objects move again");
  return failures;
}
