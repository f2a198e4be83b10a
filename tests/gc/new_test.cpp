// `new (p) T`, which learns the type only when its result reaches a Pointer.

#include <utility>

#include "fixture.hpp"

namespace gc_test::new_test {
namespace {

// No destructor here is virtual, so only the right type's releases `extra`.
struct Base {
  int base = 1;
};
struct Derived : Node, Base {
  Counted extra;
};
struct Virtual : virtual Base {
  Counted extra;
};

struct Tree : Counted {
  explicit Tree(int depth) {
    if (depth == 0) return;
    left = new (left) Tree(depth - 1);
    right = new (right) Tree(depth - 1);
    left->parent = right->parent = this;
  }
  Pointer<Tree> parent, left, right;
};

// The base and the derived type have one size and one address.
struct Publisher;
Pointer<Publisher> published;
int closed = 0;

struct Publisher {
  Publisher() {
    Publish();
    Shake();
  }
  void Publish() { published = this; }
  int value = 3;
};
struct Closing : Publisher {
  ~Closing() { ++closed; }
};

void ExpectOneClosing(Pointer<Publisher> last) {
  closed = 0;
  EXPECT_TRUE(published == last);
  EXPECT_EQ(last->value, 3);
  published = last = nullptr;
  GC::Collect();
  EXPECT_EQ(closed, 1);
}

HEAP_TEST(New, InitialisesAndAssigns) {
  Pointer<Node> node = new (node) Node(1);
  node = new (node) Node(2, node);
  Shake();
  EXPECT_TRUE(IsChain(node, 2));
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 2 * sizeof(Node));
}

HEAP_TEST(New, LeavesTheNamedPointerAlone) {
  Pointer<Node> named = Make<Node>(1);
  const Pointer<Node> receiver = new (named) Node(2);
  Shake();
  EXPECT_EQ(named->value, 1);
  EXPECT_EQ(receiver->value, 2);
}

HEAP_TEST(New, DestroysTheDerivedType) {
  Pointer<Base> second = new (second) Derived;
  Pointer<Base> shared;
  shared = new (shared) Virtual;
  Shake();
  EXPECT_EQ(second->base, 1);
  EXPECT_EQ(shared->base, 1);
  EXPECT_EQ(Counted::alive, 3);
  second = shared = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

// A cast hides the type that was made, and the base's size would cut the object short.
HEAP_FAULT_TEST(UnownedNew, CastToAFirstBase, Fault::kUnownedNew) {
  Pointer<Node> p;
  p = static_cast<Node*>(new (p) Derived);
}

HEAP_FAULT_TEST(UnownedNew, CastToASecondBase, Fault::kUnownedNew) {
  Pointer<Base> p;
  p = static_cast<Base*>(new (p) Derived);
}

HEAP_TEST(New, NestsInArguments) {
  Pointer<Node> p = new (p) Node(3, new (p) Node(Allocating(2), new (p) Node(Allocating(1))));
  Shake();
  EXPECT_TRUE(IsChain(p, 3));
}

HEAP_TEST(New, NestsInConstructors) {
  Pointer<Tree> tree = new (tree) Tree(3);
  Shake();
  EXPECT_EQ(Counted::alive, 15);
  EXPECT_TRUE(tree->left->right->parent->parent == tree);
}

HEAP_TEST(New, ResultMayReachAParameterOrAReturnValue) {
  const auto make = [](const Pointer<Node>& rest) -> Pointer<Node> {
    return new (rest) Node(2, rest);
  };
  const Pointer<Node> none;
  const Pointer<Node> chain = make(new (none) Node(1));
  Shake();
  EXPECT_TRUE(IsChain(chain, 2));
}

HEAP_TEST(New, AssignsToAFieldOfAnObjectThatCouldMove) {
  const Pointer<Node> head = Make<Node>(2);
  head->next = new (head->next) Node(Allocating(1));
  EXPECT_TRUE(IsChain(head, 2));
}

HEAP_TEST(New, ABaseConstructorMayPublishThis) {
  Pointer<Publisher> p = new (p) Closing;
  ExpectOneClosing(std::move(p));
}

HEAP_TEST(New, ABaseConstructorMayPublishThisInTheNamedPointer) {
  published = new (published) Closing;
  ExpectOneClosing(published);
}

HEAP_TEST(New, ABaseMethodMayPublishThisInTheSameExpression) {
  Pointer<Publisher> p;
  (p = new (p) Closing)->Publish();
  ExpectOneClosing(std::move(p));
}

HEAP_TEST(New, ObjectsMoveAsTheirTypeAllows) {
  struct Fixed : Immovable {};
  EXPECT_GE(CountMoves([] {
              Pointer<void> p = new (p) Node;
              return p;
            }),
            kMost);
  EXPECT_EQ(CountMoves([] {
              Pointer<void> p = new (p) Fixed;
              return p;
            }),
            0);
}

HEAP_TEST(New, PlainNewStaysUncollected) {
  auto* const plain = new Node(2, Make<Node>(1));
  EXPECT_EQ(Survivors(), 1U);
  EXPECT_TRUE(IsChain(plain->next, 1));
  delete plain;
  EXPECT_EQ(Survivors(), 0U);
}

// No other object here tells a young collection that there are destructors to run.
OWN_HEAP_TEST(New, AYoungCollectionRunsTheDestructor) {
  const auto heap = NewHeap();
  Pointer<Counted> counted = new (counted) Counted;
  counted = nullptr;
  GC::Collect(0);
  EXPECT_EQ(Counted::alive, 0);
}

}  // namespace
}  // namespace gc_test::new_test
