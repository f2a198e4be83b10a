// Prints, for pools ever fuller, the most instructions between the two lock hooks.

#include <cstdint>

#include "instructions.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"

namespace {

std::uint32_t longest = 0;
const char kOldest = 0;

// Unloading the oldest entry searches past every other, and then moves every other.
void Exercise(int entries) {
  tenure::RegisterAtexit([](void*) { tenure::RegisterAtexit(nullptr, nullptr); }, nullptr,
                         &kOldest);
  for (int i = 1; i < entries; ++i) tenure::RegisterAtexit(nullptr, nullptr);
  tenure::Finalize(&kOldest);
  tenure::GetAtexitStats();
  tenure::Finalize();
}

}  // namespace

std::uint32_t tenure::EnterCritical() { return instructions::Now(); }

void tenure::ExitCritical(std::uint32_t state) {
  const std::uint32_t length = instructions::Between(state, instructions::Now());
  if (length > longest) longest = length;
}

int main() {
  instructions::StartClock();
  tenure::Finalize();
  for (int entries = 10; entries <= 1000; entries *= 10) {
    longest = 0;
    Exercise(entries);
    board::Print(longest, "\n");
  }
  board::Exit(0);
}
