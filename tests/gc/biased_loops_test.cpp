// Loops for which an optimiser keeps only some offset from the object, so that no word on the stack
// need point into it. Each writes after an allocation, and the write is lost if the object moved.

#include "fixture.hpp"

namespace gc_test::biased_loops_test {
namespace {

constexpr std::uint32_t kFlash = 0x08010000;

[[gnu::noinline]] int Collecting(int value) {
  ScrubStack();
  Churn();
  return Allocating(value);
}

struct Ledger {
  void PostBackwards() {
    for (int line = 6; line >= 0; --line) lines[line].amount = Collecting(line + 1);
  }
  void PostForwards() {
    for (int line = 0; line < 7; ++line) {
      Collecting(0);
      lines[line].amount = line + 1;
    }
  }
  bool IsPosted() const {
    int expected = 0;
    for (const Line& line : lines) {
      if (line.amount != ++expected) return false;
    }
    return true;
  }

  struct Line {
    int amount;
    char memo[44];
  } lines[7];
};

struct Bank {
  void Write(int number) {
    int& cell = cells[number - 3000];
    cell = Collecting(number);
  }
  void Mirror(std::uint32_t end) {
    for (std::uint32_t address = kFlash; address < end; ++address) {
      bytes[address - kFlash] = static_cast<std::uint8_t>(Collecting(static_cast<int>(address)));
    }
  }

  int cells[4];
  std::uint8_t bytes[12];
};

// Each loop has a function to itself, where nothing else needs the object's address.

[[gnu::noinline]] void FillRaw(std::uint64_t* samples, int count) {
  for (int i = 0; i < count; ++i) samples[i] = static_cast<std::uint64_t>(Collecting(i));
}

[[gnu::noinline]] void FillByIterator(const Pointer<std::uint64_t[]>& samples) {
  int i = 0;
  for (std::uint64_t& sample : samples) sample = static_cast<std::uint64_t>(Collecting(i++));
}

[[gnu::noinline]] void PostBackwards(const Pointer<Ledger>& ledger) { ledger->PostBackwards(); }
[[gnu::noinline]] void PostForwards(const Pointer<Ledger>& ledger) { ledger->PostForwards(); }
[[gnu::noinline]] void PostBackwards(Ledger& ledger) { ledger.PostBackwards(); }
[[gnu::noinline]] void PostForwards(Ledger& ledger) { ledger.PostForwards(); }

[[gnu::noinline]] void Write(const Pointer<Bank>& bank, int number) { bank->Write(number); }
[[gnu::noinline]] void Mirror(const Pointer<Bank>& bank, std::uint32_t end) { bank->Mirror(end); }

[[gnu::noinline]] void Write(const Pointer<Bank[]>& banks, int number) { banks[1].Write(number); }
[[gnu::noinline]] void Mirror(const Pointer<Bank[]>& banks, std::uint32_t end) {
  banks[1].Mirror(end);
}

[[gnu::noinline]] void MirrorByIterator(const Pointer<std::uint8_t[]>& image, std::uint32_t end) {
  const auto bytes = image.begin();
  for (std::uint32_t address = kFlash; address < end; ++address) {
    const auto index = static_cast<std::ptrdiff_t>(address - kFlash);
    bytes[index] = static_cast<std::uint8_t>(Collecting(static_cast<int>(address)));
  }
}

[[gnu::noinline]] void WriteByReference(const Pointer<int[]>& cells, int number) {
  int& cell = cells[number - 3000];
  cell = Collecting(number);
}

// A loop like these two keeps only `cells - first`, which the stack scan cannot recognise.
[[gnu::noinline]] void NumberRaw(int* cells, int first) {
  for (int number = first; number < first + 4; ++number) cells[number - first] = Collecting(number);
}

[[gnu::noinline]] void NumberBySubscript(const Pointer<int[]>& cells, int first) {
  for (int number = first; number < first + 4; ++number) {
    if (Collecting(number) != 0) cells[number - first] = number;
  }
}

template <typename Element>
bool CountsFromZero(const Element* elements, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    if (elements[i] != i) return false;
  }
  return true;
}

// Volatile, so that no loop is specialised for its bounds.
const volatile int kCount = 12;
const volatile int kNumber = 3002;
const volatile std::uint32_t kEnd = kFlash + 12;

template <typename T>
Pointer<T> Fresh() {
  Pointer<T> object;
  InOwnFrame([&] { object = Make<T>(); });
  return object;
}

template <typename T>
Pointer<T[]> Fresh(std::size_t count) {
  Pointer<T[]> array;
  InOwnFrame([&] { array = MakeArray<T>(count); });
  return array;
}

HEAP_TEST(BiasedLoop, OverARawArray) {
  const auto samples = Fresh<std::uint64_t>(12);
  FillRaw(samples.data(), kCount);
  EXPECT_TRUE(CountsFromZero(samples.data(), 12));
}

HEAP_TEST(BiasedLoop, OverARange) {
  const auto samples = Fresh<std::uint64_t>(12);
  FillByIterator(samples);
  EXPECT_TRUE(CountsFromZero(samples.data(), 12));
}

HEAP_TEST(BiasedLoop, BackwardsInAMethod) {
  const auto ledger = Fresh<Ledger>();
  PostBackwards(ledger);
  EXPECT_TRUE(ledger->IsPosted());
}

HEAP_TEST(BiasedLoop, ForwardsInAMethod) {
  const auto ledger = Fresh<Ledger>();
  PostForwards(ledger);
  EXPECT_TRUE(ledger->IsPosted());
}

HEAP_TEST(BiasedLoop, BackwardsThroughAReference) {
  const auto ledger = Fresh<Ledger>();
  PostBackwards(*ledger);
  EXPECT_TRUE(ledger->IsPosted());
}

HEAP_TEST(BiasedLoop, ForwardsThroughAReference) {
  const auto ledger = Fresh<Ledger>();
  PostForwards(*ledger);
  EXPECT_TRUE(ledger->IsPosted());
}

HEAP_TEST(BiasedLoop, LargeIndexInAMethod) {
  const auto bank = Fresh<Bank>();
  Write(bank, kNumber);
  EXPECT_EQ(bank->cells[2], 3002);
}

HEAP_TEST(BiasedLoop, FlashAddressInAMethod) {
  const auto bank = Fresh<Bank>();
  Mirror(bank, kEnd);
  EXPECT_TRUE(CountsFromZero(bank->bytes, 12));
}

HEAP_TEST(BiasedLoop, LargeIndexInAnElementsMethod) {
  const auto banks = Fresh<Bank>(2);
  Write(banks, kNumber);
  EXPECT_EQ(banks[1].cells[2], 3002);
}

HEAP_TEST(BiasedLoop, FlashAddressInAnElementsMethod) {
  const auto banks = Fresh<Bank>(2);
  Mirror(banks, kEnd);
  EXPECT_TRUE(CountsFromZero(banks[1].bytes, 12));
}

HEAP_TEST(BiasedLoop, FlashAddressThroughAnIterator) {
  const auto image = Fresh<std::uint8_t>(12);
  MirrorByIterator(image, kEnd);
  EXPECT_TRUE(CountsFromZero(image.data(), 12));
}

HEAP_TEST(BiasedLoop, LargeIndexKeptAsAReference) {
  const auto cells = Fresh<int>(4);
  WriteByReference(cells, kNumber);
  EXPECT_EQ(cells[2], 3002);
}

HEAP_TEST(BiasedLoop, FlashAddressInAConstructor) {
  struct Mirrored : Bank {
    Mirrored() { Mirror(kEnd); }
  };
  EXPECT_TRUE(CountsFromZero(Fresh<Mirrored>()->bytes, 12));
  EXPECT_TRUE(CountsFromZero(Fresh<Mirrored>(2)[1].bytes, 12));
}

HEAP_TEST(BiasedLoop, FromAnyBaseBySubscript) {
  const auto cells = Fresh<int>(4);
  NumberBySubscript(cells, kNumber);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(cells[i], 3002 + i);
}

HEAP_TEST(BiasedLoop, FromAnyBaseByARawPointerUnderAPin) {
  const auto cells = Fresh<int>(4);
  static Pin<int[]> pin;  // On the stack, its own word would hold the array.
  pin = cells;
  NumberRaw(cells.data(), kNumber);
  pin.reset();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(cells[i], 3002 + i);
}

}  // namespace
}  // namespace gc_test::biased_loops_test
