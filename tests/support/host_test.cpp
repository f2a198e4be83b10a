#include <cstdio>
#include <cstdlib>

#include "test.hpp"

std::string test::DeathNote(tenure::Fault fault) { return tenure::Describe(fault); }

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (test::ToleratedFault::Count(fault)) return;
  std::fputs(Describe(fault), stderr);
  std::_Exit(1);
}
