// `longjmp` out of a `->` expression is harmless. No jump here passes a Pointer, which would be
// undefined for a `shared_ptr` too.

#include <csetjmp>

#include "fixture.hpp"

namespace gc_test::longjmp_test {
namespace {

std::jmp_buf on_error;

struct Parser;
Pointer<Parser> outer, inner;

struct Parser : Counted {
  [[gnu::noinline]] int Run(int (*step)()) const { return step() + id; }

  // Each level has a `->` of its own, and a frame that later calls may not reach.
  [[gnu::noinline]] int FailAtDepth(int depth) const {
    volatile char line[16 * sizeof(void*)];
    line[0] = 1;
    if (depth == 0) std::longjmp(on_error, 1);
    return depth > 0 ? inner->FailAtDepth(depth - 1) + line[0] : 0;
  }

  int id = 40;
};

void MakeParser(Pointer<Parser>& parser) {
  InOwnFrame([&parser] { parser = Make<Parser>(); });
}

[[gnu::noinline]] void JumpFromDepth(int depth) {
  if (setjmp(on_error) == 0) inner->FailAtDepth(depth);
}

// The same, with every `->` so far down the stack that its memory stays as it was.
[[gnu::noinline]] void JumpFromFarBelow(int depth) {
  volatile char distance[24 * kKiB];
  distance[0] = 0;
  JumpFromDepth(depth + distance[0]);
  distance[0] = 1;
}

constexpr void (*kJumps[])(int) = {JumpFromDepth, JumpFromFarBelow};

// Steps alone must finish too, and so must a young collection.
int CountAlive() {
  if (current_kind == HeapKind::kRealTime) BeginIdleCycle();
  FinishSteps();
  Shake();
  return Counted::alive;
}

HEAP_TEST(Longjmp, TheSkippedObjectIsCollected) {
  for (const auto jump : kJumps) {
    for (const int depth : {0, 1, 40}) {
      MakeParser(inner);
      jump(depth);
      inner = nullptr;
      ScrubStack();
      EXPECT_EQ(CountAlive(), 0);
    }
  }
}

void (*chosen_jump)(int) = nullptr;

HEAP_TEST(Longjmp, AnOuterArrowStillKeepsItsObject) {
  for (const auto jump : kJumps) {
    chosen_jump = jump;
    MakeParser(outer);
    MakeParser(inner);
    const auto step = [] {
      outer = nullptr;
      chosen_jump(5);
      inner = nullptr;
      ScrubStack();
      return CountAlive();
    };
    EXPECT_EQ(outer->Run(step), 41);
    EXPECT_EQ(CountAlive(), 0);
  }
}

HEAP_TEST(Longjmp, ALaterArrowKeepsItsObject) {
  for (const auto jump : kJumps) {
    MakeParser(outer);
    MakeParser(inner);
    jump(5);
    inner = nullptr;
    ScrubStack();
    const auto step = [] {
      outer = nullptr;
      return CountAlive();
    };
    EXPECT_EQ(outer->Run(step), 41);
    EXPECT_EQ(CountAlive(), 0);
  }
}

HEAP_TEST(Longjmp, AConstructorKeepsItsHalfBuiltObject) {
  struct Loader {
    Loader() {
      JumpFromDepth(3);
      Shake();
    }
    Pointer<Node> chain = MakeChain(3);
  };
  MakeParser(inner);
  EXPECT_TRUE(IsChain(Make<Loader>()->chain, 3));
}

// A new node often lands where a dead one was, which would make a circle of the list.
HEAP_TEST(Longjmp, MayBeRepeatedAmongAllocations) {
  MakeParser(outer);
  const auto step = [] {
    outer = nullptr;
    test::Random random(7);
    for (int i = 0; i < 60; ++i) {
      inner = Make<Parser>();
      kJumps[random.Below(2)](static_cast<int>(random.Below(4)));
      if (random.Below(2) == 0) MakeArray<char>(kKiB / 2);
      if (random.Below(4) == 0) GC::Step();
    }
    inner = nullptr;
    ScrubStack();
    return CountAlive();
  };
  EXPECT_EQ(outer->Run(step), 41);
  EXPECT_EQ(CountAlive(), 0);
}

}  // namespace
}  // namespace gc_test::longjmp_test
