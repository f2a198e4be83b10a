#include "tenure/no_destructor.hpp"

#include <cstdint>
#include <type_traits>

#include "tenure/atexit.hpp"
#include "test.hpp"

namespace {

using tenure::NoDestructor;

struct Token {
  Token() = default;
  Token(Token&&) = default;
};

// Like many drivers, it has virtual functions and a plain destructor.
struct alignas(32) Driver {
  Driver(int& shutdown_count, Token /*moved*/) : shutdowns(shutdown_count) {}
  ~Driver() { ++shutdowns; }
  virtual int Id() const { return 7; }

  int& shutdowns;
};

static_assert(std::is_trivially_destructible_v<NoDestructor<Driver>>);
static_assert(!std::is_copy_constructible_v<NoDestructor<int>>);
static_assert(sizeof(NoDestructor<Driver>) == sizeof(Driver));
static_assert(alignof(NoDestructor<Driver>) == alignof(Driver));

TEST(NoDestructor, RegistersNothingAndIsDestroyedOnlyOnRequest) {
  static int shutdowns = 0;
  const auto used = tenure::GetAtexitStats().used;
  static NoDestructor<Driver> driver(shutdowns, Token());
  EXPECT_EQ(tenure::GetAtexitStats().used, used);
  tenure::Finalize();
  EXPECT_EQ(shutdowns, 0);
  driver.Destroy();
  EXPECT_EQ(shutdowns, 1);
}

TEST(NoDestructor, EveryAccessorReachesTheObject) {
  int shutdowns = 0;
  NoDestructor<Driver> driver(shutdowns, Token());
  const NoDestructor<Driver>& view = driver;
  static_assert(std::is_same_v<decltype(*view), const Driver&>);
  EXPECT_EQ(&driver->shutdowns, &shutdowns);
  EXPECT_EQ(view->Id(), 7);
  EXPECT_TRUE(&*driver == driver.get() && &*view == view.get() && driver.get() == view.get());
}

TEST(NoDestructor, HoldsScalarsAndConstants) {
  NoDestructor<int> zero;
  NoDestructor<const int> five(5);
  EXPECT_EQ(*zero, 0);
  EXPECT_EQ(*five, 5);
  five.Destroy();
}

}  // namespace
