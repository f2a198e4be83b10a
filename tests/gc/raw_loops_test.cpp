// Loops through a raw pointer whose index is far from zero. Left alone, an optimiser keeps only
// `pointer - first`, which no search can recognise, and the writes go to where the object used to
// be. tenure::gc gives the compiler the flags that stop it: see cmake/TenureWholePointers.cmake.

#include "fixture.hpp"

namespace gc_test::raw_loops_test {
namespace {

constexpr int kCells = 16;
constexpr int kFirst = 2000;
const volatile int kUnknownFirst = 40000;

struct Table {
  struct Row {
    int id;
    char text[20];
  };
  int cells[kCells];
  Row rows[kCells];
  std::uint8_t bytes[kCells];
};
Pointer<Table>* table = nullptr;

[[gnu::noinline]] bool Collects(int value) {
  ScrubStack();
  Churn();
  return Allocating(value) == value;
}

[[gnu::noinline, maybe_unused]] void ThroughALocal() {
  Table* const local = table->get();
  for (int id = kFirst; id < kFirst + kCells; ++id) {
    if (Collects(id)) local->cells[id - kFirst] = id;
  }
}

[[gnu::noinline, maybe_unused]] void ThroughAReference(Table& to) {
  for (int id = kFirst; id < kFirst + kCells; ++id) {
    if (Collects(id)) to.cells[id - kFirst] = id;
  }
}

[[gnu::noinline]] void FromAnyFirst(int* to, int first) {
  for (int id = first; id < first + kCells; ++id) {
    if (Collects(id)) to[id - first] = id;
  }
}

[[gnu::noinline, maybe_unused]] void FromAConstantToAnyEnd(int* to, int end) {
  for (int id = 40000; id < end; ++id) {
    if (Collects(id)) to[id - 40000] = id;
  }
}

[[gnu::noinline]] void Backwards(int* to, int first, int end) {
  for (int id = end - 1; id >= first; --id) {
    if (Collects(id)) to[id - first] = id;
  }
}

[[gnu::noinline]] void OverAWindow(int* to, int base, int first, int end) {
  for (int id = first; id != end; ++id) {
    if (Collects(id)) to[id - base] = id;
  }
}

[[gnu::noinline]] void OverRows(Table::Row* to, int first) {
  for (int id = first; id != first + kCells; ++id) {
    if (Collects(id)) to[id - first].id = id;
  }
}

[[gnu::noinline, maybe_unused]] void ByFlashAddress(std::uint8_t* to, std::uint32_t end) {
  for (std::uint32_t address = 0x08010001; address < end; ++address) {
    if (Collects(1)) to[address - 0x08010001] = static_cast<std::uint8_t>(address);
  }
}

[[gnu::noinline]] int NextId() {
  static volatile int count = 0;
  count = count + 1;
  return 40000 + count % kCells;
}

// The index is no induction variable here, but part of the address is still the same each time.
[[gnu::noinline, maybe_unused]] void ByIdsFromACall(int* to, int count) {
  while (count-- != 0) {
    const int id = NextId();
    if (Collects(id)) to[id - 40000] = id;
  }
}

// Runs `fill` on a new table, in a frame of its own, and counts the writes that `read` finds.
template <typename Fill, typename Read>
int Written(Fill fill, Read read) {
  Pointer<Table> fresh;
  table = &fresh;
  InOwnFrame([&] { fresh = Make<Table>(); });
  ScrubStack();
  fill();
  int written = 0;
  for (int i = 0; i != kCells; ++i) written += read(*fresh, i) != 0;
  return written;
}

template <typename Fill>
int CellsWritten(Fill fill) {
  return Written(fill, [](const Table& from, int i) { return from.cells[i]; });
}

HEAP_TEST(RawLoop, FromAnyFirst) {
  EXPECT_EQ(CellsWritten([] { FromAnyFirst(table->get()->cells, kUnknownFirst); }), kCells);
}

HEAP_TEST(RawLoop, Backwards) {
  const auto fill = [] { Backwards(table->get()->cells, kUnknownFirst, kUnknownFirst + kCells); };
  EXPECT_EQ(CellsWritten(fill), kCells);
}

HEAP_TEST(RawLoop, OverAWindow) {
  const auto fill = [] {
    OverAWindow(table->get()->cells, kUnknownFirst, kUnknownFirst, kUnknownFirst + kCells);
  };
  EXPECT_EQ(CellsWritten(fill), kCells);
}

HEAP_TEST(RawLoop, OverRows) {
  EXPECT_EQ(Written([] { OverRows(table->get()->rows, kUnknownFirst); },
                    [](const Table& from, int i) { return from.rows[i].id; }),
            kCells);
}

// clang 19 subtracts a constant from the pointer in another pass, which no option turns off.
#if !defined(__clang__) || __clang_major__ >= 22

HEAP_TEST(RawLoop, ThroughALocal) { EXPECT_EQ(CellsWritten(ThroughALocal), kCells); }

HEAP_TEST(RawLoop, ThroughAReference) {
  EXPECT_EQ(CellsWritten([] { ThroughAReference(**table); }), kCells);
}

HEAP_TEST(RawLoop, FromAConstantToAnyEnd) {
  const auto fill = [] { FromAConstantToAnyEnd(table->get()->cells, kUnknownFirst + kCells); };
  EXPECT_EQ(CellsWritten(fill), kCells);
}

HEAP_TEST(RawLoop, ByIdsFromACall) {
  const auto fill = [] { ByIdsFromACall(table->get()->cells, kUnknownFirst - 40000 + kCells); };
  EXPECT_EQ(CellsWritten(fill), kCells);
}

HEAP_TEST(RawLoop, ByFlashAddress) {
  static const volatile std::uint32_t kEnd = 0x08010001 + kCells;
  EXPECT_EQ(Written([] { ByFlashAddress(table->get()->bytes, kEnd); },
                    [](const Table& from, int i) { return from.bytes[i]; }),
            kCells);
}

#endif

}  // namespace
}  // namespace gc_test::raw_loops_test
