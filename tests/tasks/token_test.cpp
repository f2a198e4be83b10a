#include <type_traits>
#include <utility>

#include "fixture.hpp"

namespace gc_test::token_test {
namespace {

struct Incomplete;
static_assert(std::is_trivially_copyable_v<Token<Incomplete>>);
static_assert(sizeof(Token<Node>) == sizeof(void*));

HEAP_TEST(Token, KeepsItsObjectAliveUntilTaken) {
  const Token<Node> token = MakeToken(MakeChain(3));
  Shake();
  EXPECT_TRUE(IsChain(token.Get(), 3));
  Shake();
  EXPECT_TRUE(IsChain(Token<Node>::FromVoid(token.ToVoid()).Take(), 3));
  EXPECT_EQ(Survivors(), 0U);
}

Token<void> batch[kBatch];
int batched = 0;

HEAP_TEST(Token, LetsItsObjectMove) {
  batched = 0;
  const int moves =
      CountMoves([] { return (batch[batched++] = MakeToken<void>(Make<Node>())).Get(); });
  EXPECT_GE(moves, kMost);
}

HEAP_TEST(Token, NullStandsForNull) {
  const Token<Node> token = MakeToken(Pointer<Node>());
  EXPECT_FALSE(token);
  EXPECT_TRUE(token == nullptr);
  EXPECT_TRUE(token.ToVoid() == nullptr);
  EXPECT_FALSE(token.Get());
  EXPECT_FALSE(token.Take());
  EXPECT_FALSE(token.Take());
  EXPECT_EQ(GC::GetStats().objects, 0U);
}

HEAP_TEST(Token, EachIsItsOwnClaim) {
  const Token<Node> first = MakeToken(Make<Node>(5));
  const Token<Node> second = MakeToken(first.Get());
  EXPECT_TRUE(first != second);
  first.Take();
  Shake();
  EXPECT_EQ(second.Take()->value, 5);
}

HEAP_TEST(Token, StandsForArraysAndSecondBases) {
  struct First {
    int first = 1;
  };
  struct Both : First, Node {};
  const Token<const int[]> array = MakeToken<const int[]>(MakeArray<int>(7));
  const Token<Node> base = MakeToken<Node>(Make<Both>());
  Shake();
  EXPECT_EQ(array.Take().size(), 7U);
  EXPECT_EQ(StaticPointerCast<Both>(base.Take())->first, 1);
}

HEAP_TEST(Token, ManyComeAndGoInAnyOrder) {
  constexpr std::uint32_t kPlaces = 100;
  Token<std::uint32_t> tokens[kPlaces];
  test::Random random(1);
  for (int step = 0; step < 500; ++step) {
    const std::uint32_t place = random.Below(kPlaces);
    if (tokens[place]) {
      EXPECT_EQ(*std::exchange(tokens[place], nullptr).Take(), place);
    } else {
      tokens[place] = MakeToken(Make<std::uint32_t>(place));
    }
  }
  for (const Token<std::uint32_t> token : tokens) token.Take();
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Token, RunningOutHarmsNoOther) {
  const Pointer<Node> node = Make<Node>(9);
  const Token<Node> first = MakeToken(node);
  GC::SetStress(false);
  int count = 0;
  while (TryMakeToken(node)) ++count;
  EXPECT_GT(count, 300);
  const test::ToleratedFault tolerated(Fault::kOutOfMemory);
  EXPECT_FALSE(MakeToken(node));
  EXPECT_EQ(tolerated.count(), 1);
  EXPECT_EQ(first.Take()->value, 9);
  EXPECT_TRUE(TryMakeToken(node));
}

struct TakesAsItDies {
  ~TakesAsItDies() { EXPECT_EQ(token.Take()->value, 4); }
  Token<Node> token = MakeToken(Make<Node>(4));
};

// Under stress the new token's own allocation runs them, and they take every other token.
HEAP_TEST(Token, DestructorsMayTakeThemWhileOneIsMade) {
  const Pointer<Node> node = Make<Node>(8);
  {
    const Pointer<TakesAsItDies[]> three = MakeArray<TakesAsItDies>(3);
  }
  const Token<Node> token = MakeToken(node);
  Shake();
  EXPECT_EQ(token.Take()->value, 8);
  EXPECT_EQ(Survivors(), 1U);
}

// Each hands on its own chain and a new one, and makes and takes a third token meanwhile.
struct PostsAsItDies {
  ~PostsAsItDies() {
    const Token<Node> passing = MakeToken(chain);
    batch[batched++] = MakeToken<void>(chain);
    batch[batched++] = MakeToken<void>(MakeChain(2));
    EXPECT_TRUE(passing.Take() == chain);
  }
  Pointer<Node> chain = MakeChain(2);
};

HEAP_TEST(Token, MadeInADestructorKeepsItsObjectAlive) {
  batched = 0;
  const Token<Node> older = MakeToken(MakeChain(3));
  for (int i = 0; i != 4; ++i) Make<PostsAsItDies>();
  Shake();
  EXPECT_EQ(batched, 8);
  for (int i = 0; i != 8; ++i) EXPECT_TRUE(IsChain(StaticPointerCast<Node>(batch[i].Take()), 2));
  EXPECT_TRUE(IsChain(older.Take(), 3));
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_FAULT_TEST(Token, TakenTwice, Fault::kStaleToken) {
  const Token<Node> token = MakeToken(Make<Node>());
  token.Take();
  token.Take();
}

HEAP_FAULT_TEST(Token, StaleWhileItsEntryIsReused, Fault::kStaleToken) {
  const Pointer<Node> node = Make<Node>();
  static_cast<void>(MakeToken(node));
  const Token<Node> stale = MakeToken(node);
  stale.Take();
  for (int i = 0; i < 2; ++i) MakeToken(node).Take();
  static_cast<void>(MakeToken(node));
  static_cast<void>(stale.Get());
}

FAULT_TEST(Token, StaleInALaterHeap, Fault::kStaleToken) {
  static Token<Node> stale;
  RunOnHeap([] { stale = MakeToken(Make<Node>()); }, false);
  RunOnHeap(
      [] {
        for (int i = 0; i < 20; ++i) static_cast<void>(MakeToken(Make<Node>()));
        stale.Take();
      },
      false);
}

}  // namespace
}  // namespace gc_test::token_test
