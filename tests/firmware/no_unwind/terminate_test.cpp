// What asks about exceptions, or handles their end, links and works.

#include <unwind.h>

#include <exception>

#include "test.hpp"

namespace {

using tenure::Fault;

void Nothing() {}

// A fault that nothing else here raises shows that the handler ran.
void Handler() { tenure::OnFault(Fault::kAtexitSealed, nullptr); }

TEST(Terminate, SettingGivesThePreviousHandler) {
  const std::terminate_handler first = std::set_terminate(Nothing);
  EXPECT_TRUE(first != nullptr);
  EXPECT_TRUE(std::get_terminate() == Nothing);
  EXPECT_TRUE(std::set_terminate(first) == Nothing);
}

FAULT_TEST(Terminate, CallsTheHandler, Fault::kAtexitSealed) {
  std::set_terminate(Handler);
  std::terminate();
}

FAULT_TEST(Terminate, AThrowCallsTheHandler, Fault::kAtexitSealed) {
  std::set_terminate(Handler);
  throw 1;
}

FAULT_TEST(Terminate, AHandlerThatReturns, Fault::kTerminate) {
  std::set_terminate(Nothing);
  std::terminate();
}

FAULT_TEST(Terminate, AHandlerThatTerminates, Fault::kTerminate) {
  std::set_terminate(std::terminate);
  std::terminate();
}

FAULT_TEST(Terminate, TheFirstHandler, Fault::kTerminate) { std::get_terminate()(); }

TEST(Exceptions, NoneIsInFlight) {
  EXPECT_EQ(std::uncaught_exceptions(), 0);
  EXPECT_TRUE(std::current_exception() == nullptr);
}

TEST(Backtrace, FailsWithoutAFrame) {
  _Unwind_Word frame = 0;
  const auto note = [](_Unwind_Context* context, void* address) {
    *static_cast<_Unwind_Word*>(address) = _Unwind_GetIP(context);
    return _URC_NO_REASON;
  };
  EXPECT_EQ(_Unwind_Backtrace(note, &frame), _URC_FAILURE);
  EXPECT_EQ(frame, 0U);
}

}  // namespace
