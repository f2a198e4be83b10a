// One static more than the pool holds: the fault names it, and all the others are destroyed.

#include <cstdint>
#include <cstdlib>

#include "board.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"

TENURE_ATEXIT_POOL(3);

namespace {

const void* refused_object = nullptr;
int next_to_destroy = 3;

void Require(bool holds, const char* what) {
  if (holds) return;
  board::Print("FAILED: ", what, "\n");
  board::Exit(1);
}

struct Numbered {
  ~Numbered() {
    Require(number == next_to_destroy--, "the first three are destroyed, newest first");
    if (number == 1) board::Exit(0);
  }
  int number;
};

// newlib's start files take an entry, and the others take none.
[[gnu::constructor(101)]] void EmptyThePool() { tenure::Finalize(); }

Numbered first{1}, second{2}, third{3}, fourth{4};

}  // namespace

void tenure::OnFault(Fault fault, const void* address) {
  Require(fault == Fault::kAtexitPoolFull && refused_object == nullptr, "one fault, a full pool");
  const std::uint32_t masked = EnterCritical();
  ExitCritical(masked);
  Require(masked == 0, "OnFault runs unmasked");
  refused_object = address;
}

int main() {
  Require(refused_object == &fourth, "the fault gives the refused object");
  std::exit(2);
}
