// The table of roots, by itself.

#include "roots/roots.hpp"

#include <algorithm>

#include "test.hpp"

namespace tenure::internal::roots_test {
namespace {

constexpr std::size_t kPages = 8;

// Twelve pages' worth of words that can be roots, and a table with room for eight.
struct Table : Roots {
  Table() {
    Storage storage{AddressOf(memory), AddressOf(memory), AddressOf(std::end(memory))};
    Open(storage, kPages, 2);
  }

  Word AddressAt(std::size_t page, std::size_t word = 0) const {
    return AddressOf(&words[page][word]);
  }
  bool Has(Word address) const {
    return (SlotsAround(address) & BitFor(address / kWordBytes)) != 0;
  }
  bool Add(Word address) {
    RootPage* page = FindAndRemember(address);
    if (page == nullptr && spare() == 0) return false;
    if (page == nullptr) page = NewPage(address);
    page->slots |= BitFor(address / kWordBytes);
    return true;
  }
  void Fill() {
    for (std::size_t page = 0; page < kPages; ++page) Add(AddressAt(page));
  }

  alignas(kRootPageBytes) Word words[12][kBitsPerUnit] = {};
  Word memory[64] = {};
  RootPage segment[1 + 4] = {};
};

TEST(RootTable, AgreesWithASetOfAddresses) {
  Table table;
  table.AddSegment(table.segment, 4);
  bool model[12][3] = {};
  test::Random random(2);
  for (int step = 0; step < 1000; ++step) {
    const std::size_t page = random.Below(12);
    const std::size_t word = random.Below(3);
    const Word address = table.AddressAt(page, 15 * word);
    ASSERT_EQ(table.Has(address), model[page][word]);
    model[page][word] = !model[page][word];
    if (model[page][word]) {
      ASSERT_TRUE(table.Add(address));
    } else {
      table.Drop(address);
    }
    ASSERT_TRUE(table.IsSound());
  }
}

TEST(RootTable, RefusesOnlyARootThatNeedsAnotherPage) {
  Table table;
  table.Fill();
  EXPECT_TRUE(table.Add(table.AddressAt(3, 31)));
  EXPECT_FALSE(table.Add(table.AddressAt(kPages)));
  table.Drop(table.AddressAt(2));
  EXPECT_TRUE(table.Add(table.AddressAt(kPages)));
}

TEST(RootTable, GivesASegmentBackWhicheverRootsRemain) {
  Table table;
  table.Fill();
  table.AddSegment(table.segment, 4);
  for (std::size_t page = 0; page < 4; ++page) table.Add(table.AddressAt(kPages + page));
  for (std::size_t page = 0; page < 4; ++page) table.Drop(table.AddressAt(page));
  table.Tidy();
  table.RemoveSegment(table.segment, 4);
  std::fill_n(table.segment, 5, RootPage{});
  EXPECT_TRUE(table.IsSound());
  for (std::size_t page = 0; page < 12; ++page)
    EXPECT_EQ(table.Has(table.AddressAt(page)), page >= 4);
}

TEST(RootTable, AWalkMeetsEveryRootThatLastsThroughIt) {
  for (std::size_t dropped = 0; dropped < kPages; ++dropped) {
    for (std::size_t when = 0; when < kPages; ++when) {
      Table table;
      table.Fill();
      table.BeginWalk();
      for (std::size_t step = 0;; ++step) {
        if (step == when) table.Drop(table.AddressAt(dropped));
        table.Tidy();
        const RootPage* const page = table.Walk();
        if (page == nullptr) break;
        *page->words() = 1;
      }
      table.words[dropped][0] = 1;
      for (std::size_t page = 0; page < kPages; ++page) EXPECT_EQ(table.words[page][0], 1U);
    }
  }
}

TEST(RootTable, ClearsExactlyTheRootsInARange) {
  Table table;
  for (std::size_t i = 0; i < 8; ++i) {
    table.words[i / 2][i % 2] = 1;
    table.Add(table.AddressAt(i / 2, i % 2));
  }
  table.Clear(table.AddressAt(0, 1), table.AddressAt(2, 1));
  for (std::size_t i = 0; i < 8; ++i) {
    const bool outside = i < 1 || i >= 5;
    EXPECT_EQ(table.Has(table.AddressAt(i / 2, i % 2)), outside);
    EXPECT_EQ(table.words[i / 2][i % 2] != 0, outside);
  }
  EXPECT_TRUE(table.IsSound());
}

}  // namespace
}  // namespace tenure::internal::roots_test
