#include <cstdio>
#include <cstdlib>

#include "test.hpp"

std::string test::DeathNote(tenure::Fault fault) { return tenure::Describe(fault); }

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (test::ToleratedFault::Count(fault)) return;
  std::fputs(Describe(fault), stderr);
  std::_Exit(1);
}

void test::FailNow(const char* check, std::uint32_t seed) {
  std::fprintf(stderr, "With seed %u, this failed: %s\n", seed, check);
  std::abort();
}
