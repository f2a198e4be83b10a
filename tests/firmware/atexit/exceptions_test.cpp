// The library is built without exceptions, and serves programs that use them.

#include "tenure/atexit.hpp"
#include "test.hpp"

namespace {

int caught_in_destructor = 0;

[[gnu::noinline]] void Throw() { throw 1; }

struct Flaky {
  explicit Flaky(bool fail) {
    if (fail) Throw();
  }
  ~Flaky() {
    try {
      Throw();
    } catch (int) {
      ++caught_in_destructor;
    }
  }
};

bool Construct(bool fail) {
  try {
    static const Flaky flaky(fail);
    return true;
  } catch (int) {
    return false;
  }
}

TEST(Exceptions, OnlyAFinishedConstructorRegistersAndADestructorMayCatch) {
  tenure::Finalize();
  EXPECT_FALSE(Construct(true));
  EXPECT_EQ(tenure::GetAtexitStats().used, 0U);
  EXPECT_TRUE(Construct(false));
  tenure::Finalize();
  EXPECT_EQ(caught_in_destructor, 1);
}

}  // namespace
