// The two ways of finding room, against a search of the map bit by bit.

#include <algorithm>

#include "fixture.hpp"
#include "memory/space.hpp"
#include "real_time/holes.hpp"

namespace gc_test::free_memory_test {
namespace {

using namespace internal;

// An arena with no objects, whose granules are taken and freed at random.
class BareArena {
 public:
  BareArena() {
    static Word memory[1024];
    Storage storage = {AddressOf(memory), AddressOf(memory), AddressOf(std::end(memory))};
    arena.Open(storage);
    space.Open();
    holes.Rebuild();
  }
  ~BareArena() {
    arena = {};
    space = {};
  }

  std::size_t AnySize() { return 1 + random_.Below(1U << random_.Below(7)); }

  // Frees one of the pieces, and gives it to be taken again.
  Range& FreeAPiece() {
    Range& piece = pieces_[random_.Below(48)];
    if (!piece.empty()) holes.Free(piece.begin, piece.end);
    return piece = {};
  }

  static Range Take(std::size_t size) {
    std::size_t tries = ~std::size_t{0};
    const Range hole = holes.Take(size, tries);
    if (hole.empty()) return {};
    space.Occupy(hole.begin, hole.begin + size);
    holes.Add(hole.begin + size, hole.end);
    return {hole.begin, hole.begin + size};
  }

 private:
  test::Random random_{4};
  Range pieces_[48] = {};
};

Granule FirstFit(std::size_t size) {
  std::size_t free = 0;
  for (Granule at{}; at != arena.end(); at += 1) {
    free = arena.occupied().Test(at) ? 0 : free + 1;
    if (free == size) return at + 1 - size;
  }
  return kNowhere;
}

TEST(Holes, GiveRoomExactlyWhenThereIsSomeAndJoinWhatIsFreed) {
  BareArena bare;
  int refused = 0;
  for (int step = 0; step < 1000; ++step) {
    Range& piece = bare.FreeAPiece();
    const std::size_t size = bare.AnySize();
    const bool fits = FirstFit(size) != kNowhere;
    piece = BareArena::Take(size);
    ASSERT_EQ(piece.size(), fits ? size : 0);
    ASSERT_TRUE(holes.IsSound({}));
    refused += fits ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
}

// Holes of one class differ by less than a factor of two, and small ones not at all.
TEST(Holes, GiveNearlyTheBestFit) {
  BareArena bare;
  for (int step = 0; step < 1000; ++step) {
    Range& piece = bare.FreeAPiece();
    const std::size_t size = bare.AnySize();
    std::size_t best = 0, room = 0;
    for (Granule at{}; (at = arena.occupied().NextClear(at, arena.end())) != arena.end();) {
      const std::size_t gap = arena.occupied().NextSet(at, arena.end()) - at;
      if (gap >= size && (best == 0 || gap < best)) best = gap;
      if (gap >= size) room += gap;
      at += gap;
    }
    ASSERT_TRUE(size >= 16 || holes.RoomFor(size) == room);
    piece = BareArena::Take(size);
    if (size >= 16 || best == 0) continue;
    const std::size_t chosen = arena.occupied().NextSet(piece.end, arena.end()) - piece.begin;
    ASSERT_TRUE(best < 16 ? chosen == best : chosen < 2 * best);
  }
}

TEST(Arena, FindsTheFirstFitAndTheLargestGap) {
  BareArena bare;
  for (int step = 0; step < 300; ++step) {
    Range& piece = bare.FreeAPiece();
    const std::size_t size = bare.AnySize();
    ASSERT_EQ(arena.FindFree(Granule{0}, arena.end(), size), FirstFit(size));
    const Range largest = arena.LargestGap();
    ASSERT_EQ(FirstFit(largest.size()), largest.begin);
    ASSERT_EQ(FirstFit(largest.size() + 1), kNowhere);
    piece = BareArena::Take(size);
  }
}

}  // namespace
}  // namespace gc_test::free_memory_test
