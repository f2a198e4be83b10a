// A program built with exceptions and RTTI, which catches nothing.

#include <optional>
#include <typeinfo>

#include "test.hpp"

namespace {

using tenure::Fault;

volatile int cleanups = 0;

struct Base {
  virtual ~Base() { cleanups = cleanups + 1; }
};
struct Left : Base {};
struct Right : Base {};

Left left;
Base* volatile object = &left;
void (*volatile may_throw)() = [] {};

void CallWithoutThrowing() noexcept { may_throw(); }

TEST(Exceptions, CleanupsAndNoexceptWork) {
  {
    const Left local;
    may_throw();
    CallWithoutThrowing();
  }
  EXPECT_EQ(cleanups, 1);
}

TEST(Rtti, CastsAndTypeidWork) {
  Base& base = *object;
  EXPECT_TRUE(dynamic_cast<Left*>(&base) == &left);
  EXPECT_TRUE(dynamic_cast<Right*>(&base) == nullptr);
  EXPECT_TRUE(typeid(base) == typeid(Left));
}

FAULT_TEST(Rtti, BadCast, Fault::kLibraryError) { object = &dynamic_cast<Right&>(*object); }

FAULT_TEST(Exceptions, Throw, Fault::kTerminate) { throw 1; }
FAULT_TEST(Exceptions, Rethrow, Fault::kTerminate) { throw; }
FAULT_TEST(Exceptions, OptionalValue, Fault::kTerminate) {
  cleanups = std::optional<int>().value();  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace
