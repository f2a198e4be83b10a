// Runs the tests in turn. A fault is fatal, so after an expected one the board resets and goes on
// with the next test.

#include "firmware_test.hpp"

#include "board.hpp"
#include "test.hpp"

extern "C" volatile std::uint32_t board_retained[];

namespace firmware_test {
namespace {

Test* first = nullptr;
Test** last = &first;
const Test* running = nullptr;

volatile std::uint32_t& Passed() { return board_retained[0]; }

}  // namespace

Test::Test(const char* test_name, void (*test_body)(), tenure::Fault expected_fault)
    : name(test_name), body(test_body), fault(expected_fault) {
  *last = this;
  last = &next;
}

void Fail(const char* check, std::uint32_t left, std::uint32_t right) {
  board::Print("FAILED ", running != nullptr ? running->name : "outside a test", "\n  ", check,
               "\n  got ", left, " and ", right, "\n");
  board::Exit(1);
}

}  // namespace firmware_test

using firmware_test::Passed;
using firmware_test::running;

void test::FailNow(const char* check, std::uint32_t seed) {
  board::Print("With seed ", seed, ":\n");
  firmware_test::Fail(check, 0, 1);
}

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (test::ToleratedFault::Count(fault)) return;
  const Fault expected = running != nullptr ? running->fault : Fault{};
  if (fault != expected) {
    firmware_test::Fail(Describe(fault), firmware_test::Shown(fault),
                        firmware_test::Shown(expected));
  }
  Passed() = Passed() + 1;
  board::Reset();
}

int main() {
  std::uint32_t index = 0;
  for (running = firmware_test::first; running != nullptr; running = running->next) {
    if (index++ < Passed()) continue;
    board::Print(running->name, "\n");
    running->body();
    if (running->fault != tenure::Fault{}) firmware_test::Fail("no fault was raised", 0, 0);
    Passed() = index;
  }
  board::Print(index, " tests passed\n");
  return index == 0 ? 1 : 0;
}
