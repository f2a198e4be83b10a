#ifndef TENURE_TESTS_SUPPORT_TEST_CASE_HPP_
#define TENURE_TESTS_SUPPORT_TEST_CASE_HPP_

#include "tenure/fault.hpp"

namespace test {

/// A test that is a static object, for a fixture that runs one body in several variants. It is
/// listed as `<suite><variant>.<name>`, and passes only by raising `fault`, unless that is zero.
class Case {
 public:
  // Not a virtual function, which would link `__cxa_pure_virtual`, and with that `malloc`.
  using Runner = void (*)(const Case& self);

  Case(const char* suite, const char* variant, const char* name, tenure::Fault fault, Runner run)
      : suite_(suite), variant_(variant), name_(name), fault_(fault), run_(run) {}
  Case(const Case&) = delete;
  Case& operator=(const Case&) = delete;

  /// Adds it to the run. Call it before `main`.
  void Register();
  void Run() const { run_(*this); }

  const char* suite() const { return suite_; }
  const char* variant() const { return variant_; }
  const char* name() const { return name_; }
  tenure::Fault fault() const { return fault_; }

  /// On firmware, the one that was registered after it.
  const Case* next() const { return next_; }

 private:
  const char* suite_;
  const char* variant_;
  const char* name_;
  tenure::Fault fault_;
  Runner run_;
  Case* next_ = nullptr;
};

}  // namespace test

#endif  // TENURE_TESTS_SUPPORT_TEST_CASE_HPP_
