// A task initialises a local static and deletes another task, and nothing uses the heap.

#include "board.hpp"
#include "os.hpp"

namespace {

os::Block tasks[2];
alignas(8) std::uint32_t stacks[2][256];

void Run(void* /*unused*/) {
  static const void* const self = os::Self();
  os::Delete(tasks[1]);
  os::Delay(2);
  board::Exit(self == &tasks[0] ? 0 : 1);
}

}  // namespace

void os::OnTick() {}

int main() {
  os::Start([] {
    os::Create(tasks[0], Run, nullptr, 2, stacks[0], sizeof stacks[0]);
    os::Create(tasks[1], [](void*) { board::Exit(2); }, nullptr, 1, stacks[1], sizeof stacks[1]);
  });
  return 3;
}
