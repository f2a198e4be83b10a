// Two call sites that register six handlers between them.

#include <cstdlib>

#include "board.hpp"
#include "tenure/atexit.hpp"

TENURE_ATEXIT_POOL(8);

volatile int channels = 5;

void Flush() { channels = 1; }
void Close(void* /*file*/) { channels = 2; }

[[gnu::noinline]] void OpenChannel() { std::atexit(Flush); }
[[gnu::noinline]] void OpenLog() { tenure::RegisterAtexit(Close, nullptr); }

int main() {
  for (int i = 0; i < channels; ++i) OpenChannel();
  OpenLog();
  board::Print(tenure::GetAtexitStats().peak);
}
