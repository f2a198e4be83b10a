// On a host, guards and no_heap link and replace nothing.

#include <stdexcept>
#include <string>

#include "tenure/hooks.hpp"
#include "test.hpp"

namespace {

int locks = 0;

TEST(Host, KeepsItsHeapAndItsExceptions) {
  const std::string text(100, 'x');
  EXPECT_THROW(static_cast<void>(text.at(100)), std::out_of_range);
}

TEST(Host, KeepsItsGuards) {
  static const std::string text(100, 'x');
  EXPECT_EQ(text.size(), 100U);
  EXPECT_EQ(locks, 0);
}

}  // namespace

void tenure::LockStaticInit() { ++locks; }
void tenure::UnlockStaticInit() {}
