// Prints, for pools ever fuller, the instructions that finalizing everything takes.

#include "instructions.hpp"
#include "tenure/atexit.hpp"

int main() {
  instructions::StartClock();
  tenure::Finalize();
  for (int entries = 10; entries <= 1000; entries *= 10) {
    for (int i = 0; i < entries; ++i) tenure::RegisterAtexit([](void*) {}, nullptr);
    board::Print(instructions::Of([] { tenure::Finalize(); }), "\n");
  }
  board::Exit(0);
}
