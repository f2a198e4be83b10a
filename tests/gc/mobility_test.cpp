// Which types move, and which stay in place.

#include <type_traits>

#include "fixture.hpp"

namespace gc_test::mobility_test {
namespace {

struct Uncopyable {
  Uncopyable() = default;
  Uncopyable(const Uncopyable&) = delete;
};
struct MoveOnly {
  MoveOnly() = default;
  MoveOnly(MoveOnly&&) = default;
};

struct ByBase : Immovable {};
struct ByMember {
  int status = 0;
  Immovable stays;
};
struct Containing {
  int status = 0;
  ByBase parts[2];
};
struct CopyableByMember {
  CopyableByMember() = default;
  CopyableByMember(const CopyableByMember& other) : status(other.status) {}
  int status = 0;
  Immovable stays;
};
struct ContainingCopyable {
  int status[40] = {};
  CopyableByMember part;
};

template <std::size_t kLength>
struct FixedVector {
  int items[4] = {};
  int* end = items + kLength;
};
struct FullVector {
  int* end = items + 4;
  alignas(void*) int items[4] = {};
};

struct Exempt : Immovable {};
struct ExemptLookalike {
  const void* self = this;
};
struct DerivedFromExempt : Exempt {};

// An interrupt handler would find the driver through this.
struct Uart;
Uart* volatile active_uart = nullptr;
struct Uart : Immovable {
  Uart() { active_uart = this; }
  int received = 0;
};

}  // namespace
}  // namespace gc_test::mobility_test

template <>
inline constexpr bool tenure::kRelocatable<gc_test::mobility_test::Exempt> = true;
template <>
inline constexpr bool tenure::kRelocatable<gc_test::mobility_test::ExemptLookalike> = true;

namespace gc_test::mobility_test {
namespace {

static_assert(std::is_empty_v<Immovable>);

template <typename T>
int CountArrayMoves() {
  return CountMoves([]() -> Pointer<void> { return MakeArray<T>(2).data(); });
}

HEAP_TEST(Mobility, OrdinaryTypesMove) {
  EXPECT_GE(CountMoves<int>(), kMost);
  EXPECT_GE(CountMoves<MoveOnly>(), kMost);
  EXPECT_GE(CountArrayMoves<Node>(), kMost);
}

HEAP_TEST(Mobility, APointerToItselfDoesNotHoldAnObject) {
  struct Loop {
    Pointer<Loop> self = this;
    WeakPointer<Loop> weak = self;
  };
  EXPECT_GE(CountMoves<Loop>(), kMost);
}

HEAP_TEST(Mobility, AnUncopyableTypeStays) {
  EXPECT_EQ(CountMoves<Uncopyable>(), 0);
  EXPECT_EQ(CountArrayMoves<Uncopyable>(), 0);
}

HEAP_TEST(Mobility, ImmovableHoldsEveryTypeThatContainsIt) {
  EXPECT_EQ(CountMoves<ByBase>(), 0);
  EXPECT_EQ(CountMoves<ByMember>(), 0);
  EXPECT_EQ(CountMoves<Containing>(), 0);
}

HEAP_TEST(Mobility, ImmovableHoldsATypeWithItsOwnCopyConstructor) {
  EXPECT_EQ(CountMoves<CopyableByMember>(), 0);
  EXPECT_EQ(
      CountMoves([]() -> Pointer<void> { return Make<CopyableByMember>(CopyableByMember()); }), 0);
  EXPECT_EQ(CountMoves<ContainingCopyable>(), 0);
  EXPECT_EQ(CountArrayMoves<CopyableByMember>(), 0);
}

HEAP_TEST(Mobility, ADriverIsWhereItsHandlerLooks) {
  Pointer<Node> below = MakeChain(20);
  Pointer<Uart> uart;
  InOwnFrame([&] { uart = Make<Uart>(); });
  below = nullptr;
  for (int i = 0; i < 4; ++i) {
    InOwnFrame(Shake);
    InOwnFrame([] { ++active_uart->received; });
  }
  EXPECT_EQ(uart->received, 4);
  uart = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Mobility, ARawPointerIntoItselfHoldsAnObject) {
  EXPECT_EQ(CountMoves<FixedVector<0>>(), 0);
  EXPECT_EQ(CountMoves<FixedVector<3>>(), 0);
  EXPECT_EQ(CountMoves<FullVector>(), 0);
  EXPECT_EQ(CountArrayMoves<FullVector>(), 0);
}

HEAP_TEST(Mobility, AnObjectMovesOnceItNoLongerPointsIntoItself) {
  EXPECT_GE(CountMoves([]() -> Pointer<void> {
              Pointer<FullVector> vector = Make<FullVector>();
              Allocating(0);
              vector->end = nullptr;
              return vector;
            }),
            kMost);
}

HEAP_TEST(Mobility, RelocatableLetsExactlyThatTypeMove) {
  EXPECT_GE(CountMoves<Exempt>(), kMost);
  EXPECT_EQ(CountMoves<DerivedFromExempt>(), 0);
}

HEAP_TEST(Mobility, RelocatableDoesNotOverrideARawPointer) {
  EXPECT_EQ(CountMoves<ExemptLookalike>(), 0);
}

}  // namespace
}  // namespace gc_test::mobility_test
