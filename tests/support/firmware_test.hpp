// The few GoogleTest macros that firmware tests use, without its heap or its streams.

#ifndef TENURE_TESTS_SUPPORT_FIRMWARE_TEST_HPP_
#define TENURE_TESTS_SUPPORT_FIRMWARE_TEST_HPP_

#include <cstdint>
#include <type_traits>

#include "tenure/fault.hpp"
#include "test_case.hpp"

namespace firmware_test {

class Test final : public test::Case {
 public:
  Test(const char* suite, const char* name, void (*body)(), tenure::Fault fault);

 private:
  void (*body_)();
};

/// Prints the check and ends the test: firmware cannot unwind, so no check lets a test go on.
[[noreturn]] void Fail(const char* check, std::uint32_t left, std::uint32_t right);

template <typename T>
std::uint32_t Shown(const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return static_cast<std::uint32_t>(value);
  } else if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<std::uintptr_t>(value);
  } else {
    return 0;
  }
}

}  // namespace firmware_test

#define TENURE_STRING_(text) #text
#define TENURE_LINE_(line) __FILE_NAME__ ":" TENURE_STRING_(line)

#define TENURE_COMPARE_(left, op, right)                                         \
  [](const auto& lhs, const auto& rhs) {                                         \
    if (!(lhs op rhs)) {                                                         \
      firmware_test::Fail(TENURE_LINE_(__LINE__) ": " #left " " #op " " #right,  \
                          firmware_test::Shown(lhs), firmware_test::Shown(rhs)); \
    }                                                                            \
  }(left, right)

#define EXPECT_EQ(left, right) TENURE_COMPARE_(left, ==, right)
#define EXPECT_NE(left, right) TENURE_COMPARE_(left, !=, right)
#define EXPECT_LE(left, right) TENURE_COMPARE_(left, <=, right)
#define EXPECT_LT(left, right) TENURE_COMPARE_(left, <, right)
#define EXPECT_GE(left, right) TENURE_COMPARE_(left, >=, right)
#define EXPECT_GT(left, right) TENURE_COMPARE_(left, >, right)
#define EXPECT_TRUE(condition) \
  ((condition) ? void() : firmware_test::Fail(TENURE_LINE_(__LINE__) ": " #condition, 0, 1))
#define EXPECT_FALSE(condition) EXPECT_TRUE(!(condition))
#define ASSERT_EQ EXPECT_EQ
#define ASSERT_TRUE EXPECT_TRUE

#define FAULT_TEST(suite, name, fault)                                                    \
  static void suite##_##name();                                                           \
  static firmware_test::Test suite##_##name##_test(#suite, #name, suite##_##name, fault); \
  static void suite##_##name()
#define TEST(suite, name) FAULT_TEST(suite, name, tenure::Fault{})

#endif  // TENURE_TESTS_SUPPORT_FIRMWARE_TEST_HPP_
