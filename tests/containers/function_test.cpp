// What `Function` promises beyond agreeing with its model.

#include <array>
#include <functional>
#include <utility>

#include "support.hpp"

namespace function_test {
namespace {

using namespace container_test;

int Twice(int number) { return 2 * number; }

struct Widget : Counted {
  void Watch() {
    on_change = [this](int added) { return value += Allocating(added); };
  }
  int Get() const { return value; }

  int value = 0;
  Function<int(int)> on_change;
};

static_assert(sizeof(Function<void()>) == sizeof(void*));
static_assert(std::is_nothrow_copy_constructible_v<Function<void()>>);
static_assert(!std::is_constructible_v<Function<void()>, int (*)(int)>);
static_assert(std::is_same_v<decltype(Function(Twice)), Function<int(int)>>);

HEAP_TEST(Function, CallsWhateverItsModelCan) {
  Widget widget;
  widget.value = 5;
  EXPECT_EQ(Function<long(short)>(Twice)(4), 8);
  EXPECT_EQ(Function<int(Widget&)>(&Widget::Get)(widget), 5);
  EXPECT_EQ(Function<int(Widget*)>(&Widget::value)(&widget), 5);
  EXPECT_EQ(Function<int&(int&)>([](int& n) -> int& { return n; })(widget.value), 5);
  Function<void(String)>([](String text) { return text; })("the result is dropped");
}

HEAP_TEST(Function, IsEmptyWhenMadeOfNothing) {
  int (*const none)(int) = nullptr;
  EXPECT_FALSE(Function<int(int)>(none));
  EXPECT_FALSE(Function<long(int)>(Function<int(int)>()));
  EXPECT_FALSE(Function<int(int)>(std::function<int(int)>()));
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Function, CopiesShareOneClosureAndAllocateNothing) {
  const Function<int()> next = [count = 0]() mutable { return ++count; };
  const std::size_t before = AllocationMark();
  Function<int()> copy = next;
  EXPECT_EQ(AllocationMark(), before);
  next();
  EXPECT_EQ(std::exchange(copy, nullptr)(), 2);
}

HEAP_TEST(Function, KeepsItsClosureUntilTheCallReturns) {
  Function<int()> once;
  once = [&once, node = Make<Node>(7)] {
    once = nullptr;
    Shake();
    return node->value + Counted::alive;
  };
  EXPECT_EQ(once(), 8);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Function, KeepsACapturedThisAliveAndInPlace) {
  Function<int(int)> callback;
  WeakPointer<Widget> weak;
  InOwnFrame([&] {
    const auto spacer = MakeArray<char>(100);
    const auto widget = Make<Widget>();
    widget->Watch();
    callback = widget->on_change;
    weak = widget;
  });
  Shake();
  EXPECT_EQ(callback(3), 3);
  EXPECT_EQ(weak.Lock()->value, 3);
  callback = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Function, KeepsTheCharactersOfACapturedView) {
  Function<bool()> check;
  InOwnFrame([&] {
    check = [first = String("one").view(), second = String().view()] {
      return first == "one" && second.empty();
    };
  });
  Shake();
  EXPECT_TRUE(check());
}

HEAP_TEST(Function, KeepsManyCapturedAddressesAlive) {
  Function<int()> sum;
  InOwnFrame([&] {
    const auto nodes = MakeArray<Pointer<Node>>(20);
    std::array<const int*, 20> values{};
    for (std::size_t i = 0; i != values.size(); ++i) values[i] = &(nodes[i] = Make<Node>(1))->value;
    sum = [values] {
      int total = 0;
      for (const int* const value : values) total += *value;
      return total;
    };
  });
  Shake();
  EXPECT_EQ(Counted::alive, 20);
  EXPECT_EQ(sum(), 20);
}

HEAP_TEST(Function, RescuesAnObjectThatLostItsLastPointerJustBefore) {
  const Node* const raw = Make<Node>(4).get();
  const Function<int()> read = [raw] { return raw->value; };
  Shake();
  EXPECT_EQ(Counted::alive, 1);
  EXPECT_EQ(read(), 4);
}

HEAP_TEST(Function, LetsAnObjectMoveOnceTheClosureIsGone) {
  const int moved = CountMoves([]() -> Pointer<void> {
    const auto widget = Make<Widget>();
    widget->Watch();
    widget->on_change = nullptr;
    return widget;
  });
  EXPECT_GE(moved, kMost);
}

HEAP_TEST(Function, LetsTheObjectOfACapturedPointerMove) {
  const int moved = CountMoves([]() -> Pointer<void> {
    const auto widget = Make<Widget>();
    widget->on_change = [widget](int) { return widget->value; };
    return widget;
  });
  EXPECT_GE(moved, kMost);
}

HEAP_FAULT_TEST(Function, CallingAnEmptyOne, Fault::kNullPointer) { Function<void()>()(); }

// In a heap this small, some step ends marking between a closure's two allocations.
TEST(FunctionBetweenSteps, KeepsWhatItCapturedByARawPointer) {
  struct Owner {
    int id = 7;
    Pointer<Owner> next;
    Function<int()> callback;
  };
  const Heap<4 * kKiB> heap{RealTime{5'000}};
  static Pointer<Owner> owners[40];
  for (Pointer<Owner>& owner : owners) owner = Make<Owner>();
  test::Random random(1);
  for (int i = 0; i < 6000; ++i) {
    const Pointer<Owner> owner = owners[random.Below(40)];
    if (random.Below(4) == 0) MakeArray<char>(random.Below(600));
    owner->callback = [self = owner.get()] { return self->id; };
    ASSERT_TRUE(i % 4 != 0 || GC::Verify());
  }
  for (const Pointer<Owner>& owner : owners) EXPECT_EQ(owner->callback(), 7);
}

}  // namespace
}  // namespace function_test
