// Three ways to the heap: two from `main`, and one from an interrupt if HANDLER is defined.

#include <cstdlib>

#include "board.hpp"

void* volatile buffer;

namespace radio {

[[gnu::noinline]] void Reserve(std::size_t size) { buffer = std::malloc(size); }

[[gnu::noinline]] void Start(int channel) {
  Reserve(static_cast<std::size_t>(channel));
  board::Print(channel);
}

}  // namespace radio

extern "C" [[gnu::noinline]] void LogOpen() { buffer = std::calloc(2, 4); }

#ifdef HANDLER
void SysTick_Handler() { radio::Reserve(1); }
#endif

int main() {
  radio::Start(buffer == nullptr ? 1 : 2);
  LogOpen();
}
