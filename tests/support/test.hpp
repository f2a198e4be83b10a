// Lets one test source run under GoogleTest on the host and on QEMU. Beside TEST and the EXPECT
// macros it gives
//
//     FAULT_TEST(Suite, Name, tenure::Fault::kNoHeap) { ... }
//
// which passes only if its body raises that fault.

#ifndef TENURE_TESTS_SUPPORT_TEST_HPP_
#define TENURE_TESTS_SUPPORT_TEST_HPP_

#include <cstdint>

#include "tenure/fault.hpp"
#include "test_case.hpp"

#ifdef __unix__
#include <gtest/gtest.h>

#define FAULT_TEST(suite, name, fault)                                   \
  static void suite##_##name();                                          \
  TEST(suite##DeathTest, name) {                                         \
    EXPECT_DEATH(suite##_##name(), testing::Eq(test::DeathNote(fault))); \
  }                                                                      \
  static void suite##_##name()

namespace test {
/// All that a host test prints as it dies of this fault.
std::string DeathNote(tenure::Fault fault);
}  // namespace test
#else
#include "firmware_test.hpp"
#endif

namespace test {

/// Ends the run, from code that cannot go on, and prints the seed that replays it.
[[noreturn]] void FailNow(const char* check, std::uint32_t seed);

/// While one exists, the tests' `OnFault` counts its fault and returns.
class ToleratedFault {
 public:
  explicit ToleratedFault(tenure::Fault fault) : fault_(fault) { current_ = this; }
  ~ToleratedFault() { current_ = nullptr; }
  ToleratedFault(const ToleratedFault&) = delete;
  ToleratedFault& operator=(const ToleratedFault&) = delete;

  int count() const { return count_; }

  /// Counts the fault, if it is tolerated.
  static bool Count(tenure::Fault fault) {
    if (current_ == nullptr || current_->fault_ != fault) return false;
    ++current_->count_;
    return true;
  }

 private:
  static inline ToleratedFault* current_ = nullptr;
  tenure::Fault fault_;
  int count_ = 0;
};

/// xorshift32: the same sequence on every compiler and core. The seed must not be zero.
class Random {
 public:
  explicit Random(std::uint32_t seed) : state_(seed) {}

  std::uint32_t Next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_;
  }
  std::uint32_t Below(std::uint32_t bound) { return Next() % bound; }

 private:
  std::uint32_t state_;
};

}  // namespace test

#endif  // TENURE_TESTS_SUPPORT_TEST_HPP_
