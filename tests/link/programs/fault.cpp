// Raises a fault from which the program must not go on: a full pool under the default OnFault, or
// with -DRETURNING_ON_FAULT a sealed one under an OnFault that returns.

#include "tenure/fault.hpp"
#include "board.hpp"
#include "tenure/atexit.hpp"

int culprit;

#ifdef RETURNING_ON_FAULT
void tenure::OnFault(Fault fault, const void* /*address*/) { board::Print(Describe(fault), "\n"); }
#endif

int main() {
#ifdef RETURNING_ON_FAULT
  tenure::SealAtexit();
#endif
  for (int i = 0; i <= 64; ++i) tenure::RegisterAtexit(nullptr, &culprit);
  board::Exit(1);
}
