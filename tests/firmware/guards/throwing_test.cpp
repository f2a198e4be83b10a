#include "tenure/hooks.hpp"
#include "test.hpp"

namespace {

int depth = 0;
int attempts = 0;

int SucceedOnThirdAttempt() {
  if (++attempts < 3) throw int{attempts};
  return attempts;
}

int Inner() {
  static const int value = SucceedOnThirdAttempt();
  return value;
}

int Outer() {
  static const int value = Inner() * 10;
  return value;
}

int Attempt() {
  try {
    return Outer();
  } catch (int attempt) {
    return -attempt;
  }
}

TEST(Guards, AnInitialiserThatThrowsUnlocksAndIsTriedAgain) {
  const int expected[] = {-1, -2, 30, 30};
  for (const int result : expected) {
    EXPECT_EQ(Attempt(), result);
    EXPECT_EQ(depth, 0);
  }
  EXPECT_EQ(attempts, 3);
}

}  // namespace

void tenure::LockStaticInit() { ++depth; }
void tenure::UnlockStaticInit() { --depth; }
