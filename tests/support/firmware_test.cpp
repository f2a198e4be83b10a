// Runs the tests in turn. Neither a fault nor a failed check can be unwound, so after one the board
// resets and goes on with the next test.

#include "firmware_test.hpp"

#include "board.hpp"
#include "test.hpp"

extern "C" volatile std::uint32_t board_retained[];

namespace {

test::Case* first = nullptr;
test::Case** last = &first;
const test::Case* running = nullptr;

volatile std::uint32_t& Finished() { return board_retained[0]; }
volatile std::uint32_t& Failed() { return board_retained[1]; }

void PrintName() { board::Print(running->suite(), running->variant(), ".", running->name(), "\n"); }

[[noreturn]] void GoOnWithTheNextTest() {
  Finished() = Finished() + 1;
  board::Reset();
}

}  // namespace

void test::Case::Register() {
  *last = this;
  last = &next_;
}

firmware_test::Test::Test(const char* suite, const char* name, void (*body)(), tenure::Fault fault)
    : Case(suite, "", name, fault,
           [](const Case& self) { static_cast<const Test&>(self).body_(); }),
      body_(body) {
  Register();
}

void firmware_test::Fail(const char* check, std::uint32_t left, std::uint32_t right) {
  board::Print("FAILED ");
  running != nullptr ? PrintName() : board::Print("outside a test\n");
  board::Print("  ", check, "\n  got ", left, " and ", right, "\n");
  if (running == nullptr) board::Exit(1);
  Failed() = Failed() + 1;
  GoOnWithTheNextTest();
}

void test::FailNow(const char* check, std::uint32_t seed) {
  board::Print("With seed ", seed, ":\n");
  firmware_test::Fail(check, 0, 1);
}

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (test::ToleratedFault::Count(fault)) return;
  const Fault expected = running != nullptr ? running->fault() : Fault{};
  if (fault != expected) {
    firmware_test::Fail(Describe(fault), firmware_test::Shown(fault),
                        firmware_test::Shown(expected));
  }
  GoOnWithTheNextTest();
}

int main() {
  std::uint32_t count = 0;
  for (running = first; running != nullptr; running = running->next()) {
    if (count++ < Finished()) continue;
    PrintName();
    running->Run();
    if (running->fault() != tenure::Fault{}) firmware_test::Fail("no fault was raised", 0, 0);
    Finished() = count;
  }
  if (Failed() != 0) {
    board::Print(Failed(), " of ", count, " tests FAILED\n");
    board::Exit(1);
  }
  board::Print(count, " tests passed\n");
  return count == 0 ? 1 : 0;
}
