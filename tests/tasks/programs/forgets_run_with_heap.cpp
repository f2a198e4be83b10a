// A program has a heap and tasks, and never calls RunWithHeap. The adapter must still see to it
// that a task's first use of the heap faults, though `main` has left room to allocate inline.

#include "board.hpp"
#include "os.hpp"
#include "tenure/gc.hpp"

namespace {

tenure::Heap<8192> heap;
tenure::Pointer<int> made_by_main;

void Run(void* /*unused*/) {
  tenure::Make<int>(2);
  board::Exit(1);
}

}  // namespace

void os::OnTick() {}

void tenure::OnFault(Fault fault, const void* /*address*/) {
  board::Exit(fault == Fault::kUnknownStack ? 0 : 2);
}

int main() {
  made_by_main = tenure::Make<int>(1);
  os::Start([] {
    static os::Block task;
    alignas(8) static std::uint32_t stack[512];
    os::Create(task, Run, nullptr, 1, stack, sizeof stack);
  });
  return 3;
}
