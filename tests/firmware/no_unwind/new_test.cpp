// Every form of `new` works without the unwinder, also when memory runs out.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "test.hpp"

namespace {

using tenure::Fault;

struct alignas(64) Line {
  char bytes[64];
};

constexpr std::align_val_t kLine{alignof(Line)};
volatile std::size_t too_much = 0x4000000;
void* volatile result;

std::uintptr_t Misalignment(void* address) {
  result = address;
  return reinterpret_cast<std::uintptr_t>(result) % alignof(Line);
}

TEST(New, ContainersWork) {
  std::vector<std::string> words(3, "too long for a string's own small buffer");
  words.push_back(words[0] + "!");
  EXPECT_EQ(words.back().back(), '!');
}

TEST(New, DeleteFrees) {
  delete[] static_cast<char*>(result = new char[100]);
  void* const first = result;
  delete[] static_cast<char*>(result = new char[100]);
  EXPECT_TRUE(result == first);
}

TEST(New, NothingHasAnAddress) {
  result = operator new(0);
  EXPECT_TRUE(result != nullptr);
  operator delete(result);
}

TEST(New, HonoursAlignment) {
  EXPECT_EQ(Misalignment(std::make_unique<Line>().get()), 0U);
  EXPECT_EQ(Misalignment(std::make_unique<Line[]>(3).get()), 0U);
}

TEST(NothrowNew, GivesMemory) {
  EXPECT_TRUE(std::unique_ptr<int>(new (std::nothrow) int) != nullptr);
  EXPECT_TRUE(std::unique_ptr<int[]>(new (std::nothrow) int[3]) != nullptr);
  EXPECT_TRUE(std::unique_ptr<Line>(new (std::nothrow) Line) != nullptr);
  EXPECT_TRUE(std::unique_ptr<Line[]>(new (std::nothrow) Line[3]) != nullptr);
}

TEST(NothrowNew, GivesNullWhenMemoryRunsOut) {
  EXPECT_TRUE((result = operator new(too_much, std::nothrow)) == nullptr);
  EXPECT_TRUE((result = operator new[](too_much, std::nothrow)) == nullptr);
  EXPECT_TRUE((result = operator new(too_much, kLine, std::nothrow)) == nullptr);
  EXPECT_TRUE((result = operator new[](too_much, kLine, std::nothrow)) == nullptr);
}

TEST(NewHandler, IsAskedUntilItGivesUp) {
  static int calls = 0;
  std::set_new_handler([] {
    if (++calls == 3) std::set_new_handler(nullptr);
  });
  result = operator new(too_much, std::nothrow);
  EXPECT_EQ(calls, 3);
}

FAULT_TEST(New, OutOfMemory, Fault::kTerminate) { result = operator new(too_much); }
FAULT_TEST(New, AlignedOutOfMemory, Fault::kTerminate) { result = operator new[](too_much, kLine); }

FAULT_TEST(Catch, IsNeverEntered, Fault::kTerminate) {
  try {
    throw 1;
  } catch (int) {
    result = nullptr;
  }
}

FAULT_TEST(Library, VectorAt, Fault::kLibraryError) {
  too_much = std::vector<std::size_t>(2).at(too_much);
}

}  // namespace

// The stock one hands out addresses beyond the board's RAM.
extern "C" [[gnu::used]] void* _sbrk(std::ptrdiff_t bytes) {
  alignas(8) static char memory[16 * 1024];
  static std::ptrdiff_t used = 0;
  if (used + bytes > static_cast<std::ptrdiff_t>(sizeof memory)) return reinterpret_cast<void*>(-1);
  return memory + std::exchange(used, used + bytes);
}
