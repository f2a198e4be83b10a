// Which memory is searched for raw pointers, with this build's C library.

#include <cstdlib>
#include <optional>

#include "../../src/port/search.hpp"
#include "holding.hpp"
#include "test.hpp"

namespace ram_test {
namespace {

using tenure::RamRange;
using Word = std::uintptr_t;

Slot early[4];
const RamRange kBeforeTheHeap(early, sizeof early, RamRange::kNoPointers);
tenure::Heap<4096 * sizeof(void*)> heap;

Slot in_data = "not zero";
Slot in_bss[64];

std::size_t SearchedBytes() { return tenure::GC::GetStats().searched_bytes; }

TEST(Ram, AnObjectWithNoRawPointerMoves) { EXPECT_TRUE(MovesDespite(nullptr)); }

TEST(Ram, StaticDataIsSearched) {
  EXPECT_FALSE(MovesDespite(&in_data));
  EXPECT_FALSE(MovesDespite(&in_bss[63]));
}

TEST(Ram, EveryEndOfMallocsMemoryIsSearched) {
  // On a host the largest has a mapping of its own.
  for (const std::size_t words : {1U, 100U, 5000U, sizeof(void*) == 4 ? 9000U : 100'000U}) {
    void* const block = std::calloc(words, sizeof(Slot));
    Slot* const slots = static_cast<Slot*>(block);
    EXPECT_FALSE(MovesDespite(&slots[0]));
    EXPECT_FALSE(MovesDespite(&slots[words - 1]));
    EXPECT_TRUE(SearchedBytes() >= words * sizeof(Slot));
    EXPECT_TRUE(MovesDespite(nullptr));
    std::free(block);
  }
}

#if defined(__PICOLIBC__) || defined(__linux__)  // newlib has no thread-local storage.
TEST(Ram, ThreadLocalsAreSearched) {
  static thread_local Slot slot;
  EXPECT_FALSE(MovesDespite(&slot));
}
#endif

TEST(RamRange, MayComeBeforeTheHeap) { EXPECT_TRUE(MovesDespite(&early[1])); }

TEST(RamRange, LeavesOutExactlyTheWordsThatItTouches) {
  const std::size_t before = SearchedBytes();
  {
    const auto* const bytes = reinterpret_cast<const volatile char*>(&in_bss[10]);
    const RamRange range(bytes + 1, 2 * sizeof(Slot), RamRange::kNoPointers);
    EXPECT_EQ(SearchedBytes(), before - 3 * sizeof(Slot));
    for (int i = 9; i <= 13; ++i) EXPECT_EQ(MovesDespite(&in_bss[i]), 10 <= i && i <= 12);
  }
  EXPECT_FALSE(MovesDespite(&in_bss[11]));
}

TEST(RamRange, OverlapsAreReadOnceAndNoPointersWins) {
  const std::size_t before = SearchedBytes();
  const RamRange first(&in_bss[0], 30 * sizeof(Slot), RamRange::kHasPointers);
  const RamRange hole(&in_bss[25], 2 * sizeof(Slot), RamRange::kNoPointers);
  const RamRange second(&in_bss[20], 30 * sizeof(Slot) + 1, RamRange::kAllStatics);
  const RamRange empty(&in_bss[5], 0, RamRange::kNoPointers);
  const RamRange around_the_heap(&heap, sizeof heap, RamRange::kHasPointers);
  EXPECT_EQ(SearchedBytes(), before - 2 * sizeof(Slot));
  for (const int i : {5, 19, 20, 24, 25, 26, 27, 49, 50}) {
    EXPECT_EQ(MovesDespite(&in_bss[i]), i == 25 || i == 26);
  }
}

TEST(RamRange, AreDestroyedInAnyOrder) {
  const std::size_t before = SearchedBytes();
  for (std::size_t first = 0; first != 3; ++first) {
    std::optional<RamRange> ranges[3];
    for (std::size_t i = 0; i != 3; ++i) {
      ranges[i].emplace(&in_bss[8 * i], sizeof(Slot) << i, RamRange::kNoPointers);
    }
    std::size_t left_out = 7 * sizeof(Slot);
    for (std::size_t i = first; i != first + 3; ++i) {
      ranges[i % 3].reset();
      left_out -= sizeof(Slot) << (i % 3);
      EXPECT_EQ(SearchedBytes(), before - left_out);
    }
  }
}

TEST(FindWordIn, GivesTheFirstMatchOfAnyLength) {
  constexpr Word kLow = 100, kWidth = 6;
  Word words[28];
  for (std::size_t length = 0; length != std::size(words); ++length) {
    for (std::size_t match = 0; match != std::size(words); ++match) {
      for (std::size_t i = 0; i != std::size(words); ++i) {
        words[i] = i % 2 == 0 ? kLow - 1 : kLow + kWidth;
        if (i == match || i == match + 3) words[i] = length % 2 == 0 ? kLow : kLow + kWidth - 1;
      }
      const Word* const found =
          tenure::internal::port::FindWordIn(words, words + length, kLow, kWidth);
      EXPECT_EQ(static_cast<std::size_t>(found - words), match < length ? match : length);
    }
  }
}

}  // namespace
}  // namespace ram_test
