// Pointer<T>: its operations, its conversions, and the places where it can be stored.

#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "fixture.hpp"

namespace gc_test::pointer_test {
namespace {

struct Incomplete;
struct HoldsIncomplete {
  Pointer<Incomplete> hidden;
};
struct Incomplete : Counted {};

struct Shape : Counted {
  virtual ~Shape() = default;
  virtual int Corners() const = 0;
};
struct Named {
  virtual ~Named() = default;
  int name = 7;
};
struct Square : Shape, Named {
  int Corners() const override { return 4; }
};
struct Circle : Shape {
  int Corners() const override { return 0; }
};

struct Shared : Counted {
  int shared = 11;
};
struct Left : virtual Shared {};
struct Right : virtual Shared {};
struct Diamond : Left, Right {};

struct Family : Counted {
  explicit Family(int descendants) {
    if (descendants == 0) return;
    child = Make<Family>(descendants - 1);
    child->parent = this;
  }
  Pointer<Family> Self() { return this; }

  Pointer<Family> parent, child;
};

static_assert(sizeof(Pointer<Node>) == sizeof(void*));
static_assert(!std::is_convertible_v<Pointer<Node>, Node*>);
static_assert(!std::is_convertible_v<Pointer<Node>, bool>);
static_assert(!std::is_convertible_v<Pointer<Shape>, Pointer<Square>>);
static_assert(!std::is_convertible_v<Pointer<const Node>, Pointer<Node>>);
static_assert(std::is_nothrow_move_constructible_v<Pointer<Node>>);

Pointer<Node> global;

TEST(Pointer, NullNeedsNoHeap) {
  Pointer<Node> a;
  Pointer<Node> b = static_cast<Node*>(nullptr);
  a = b;
  b.reset();
  EXPECT_FALSE(a);
  EXPECT_TRUE(a.get() == nullptr);
  EXPECT_TRUE(a == b);
  EXPECT_TRUE(a == nullptr);
  EXPECT_TRUE(nullptr == a);
}

HEAP_TEST(Pointer, GivesItsObject) {
  const Pointer<Node> node = Make<Node>(5);
  Shake();
  EXPECT_TRUE(node);
  EXPECT_EQ(node->value, 5);
  EXPECT_EQ((*node).value, 5);
  EXPECT_TRUE(node.get() == &*node);
}

HEAP_TEST(Pointer, ComparesByIdentity) {
  const Pointer<Node> a = Make<Node>(1);
  const Pointer<const Node> same = a;
  const Pointer<Node> other = Make<Node>(1);
  Shake();
  EXPECT_TRUE(a == same);
  EXPECT_TRUE(a != other);
  EXPECT_FALSE(a != same);
  EXPECT_FALSE(a == other);
  EXPECT_TRUE(a == same.get());
  EXPECT_TRUE(same.get() == a);
  EXPECT_TRUE(a != other.get());
  EXPECT_TRUE(other.get() != a);
  EXPECT_TRUE(a != nullptr);
  EXPECT_TRUE(nullptr != a);
  EXPECT_FALSE(a == nullptr);
}

HEAP_TEST(Pointer, CopySharesAndMoveTakes) {
  Pointer<Node> first = Make<Node>(3);
  Pointer<Node> copy = first;
  Pointer<Node> taken = std::move(first);
  copy.reset();
  EXPECT_EQ(Survivors(), 1U);
  copy = std::move(taken);
  Shake();
  EXPECT_EQ(copy->value, 3);
  copy = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Pointer, AssignsFromItselfAndFromItsOwnObject) {
  Pointer<Node> head = MakeChain(4);
  Pointer<Node>& alias = head;
  head = alias;
  head = std::move(alias);
  head = head->next;
  head = std::move(head->next);
  EXPECT_EQ(Survivors(), 2U);
  EXPECT_TRUE(IsChain(head, 2));
}

HEAP_TEST(Pointer, SwapsBetweenAFieldAndALocal) {
  const Pointer<Node> old = MakeChain(2);
  GC::Collect();
  Pointer<Node> local = Make<Node>(9);
  std::swap(old->next, local);
  Shake();
  EXPECT_EQ(old->next->value, 9);
  EXPECT_EQ(local->value, 1);
}

HEAP_TEST(Pointer, AGlobalIsARoot) {
  global = MakeChain(3);
  Shake();
  EXPECT_TRUE(IsChain(global, 3));
}

HEAP_TEST(Pointer, TypeMayBeIncompleteOrConst) {
  const Pointer<const HoldsIncomplete> holder = Make<const HoldsIncomplete>(Make<Incomplete>());
  Shake();
  EXPECT_TRUE(holder->hidden);
  EXPECT_EQ(Counted::alive, 1);
}

HEAP_TEST(Pointer, IsTracedOnlyWhileAnOptionalHoldsIt) {
  const auto box = Make<std::optional<Pointer<Node>>>();
  Shake();
  *box = std::optional(MakeChain(2));
  Shake();
  EXPECT_TRUE(IsChain(box->value_or(nullptr), 2));
  box->reset();
  EXPECT_EQ(Survivors(), 1U);
}

HEAP_TEST(Pointer, AnIntegerInItsPlaceInAVariantIsLeftAlone) {
  using Either = std::variant<std::uintptr_t, Pointer<Node>>;
  const Pointer<Either> pointer = Make<Either>(MakeChain(2));
  const Pointer<Either> integer = Make<Either>(MakeChain(3));
  const auto address = reinterpret_cast<std::uintptr_t>(std::get_if<1>(integer.get())->get());
  *integer = address;
  Shake();
  EXPECT_EQ(Counted::alive, 2);
  EXPECT_TRUE(IsChain(*std::get_if<1>(pointer.get()), 2));
  EXPECT_EQ(*std::get_if<0>(integer.get()), address);
}

HEAP_TEST(Pointer, WorksInALambdaOnTheStackAndInTheHeap) {
  auto local = [chain = MakeChain(2)] { return IsChain(chain, 2); };
  auto original = [chain = MakeChain(3)] { return IsChain(chain, 3); };
  const auto collected = Make<decltype(original)>(std::move(original));
  Shake();
  EXPECT_TRUE(local());
  EXPECT_TRUE((*collected)());
}

HEAP_TEST(Pointer, ASecondBaseKeepsTheWholeObject) {
  Pointer<Named> named = Make<Square>();
  Shake();
  EXPECT_EQ(named->name, 7);
  EXPECT_EQ(StaticPointerCast<Square>(named)->Corners(), 4);
  named = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Pointer, ConvertsToAVirtualBase) {
  Pointer<Right> right = Make<Diamond>();
  Shake();
  const Pointer<Shared> shared = right;
  EXPECT_TRUE(shared == right);
  right = nullptr;
  Shake();
  EXPECT_EQ(shared->shared, 11);
  EXPECT_EQ(Counted::alive, 1);
  EXPECT_FALSE(Pointer<Shared>(right));
}

HEAP_TEST(Pointer, DynamicCastChecksTheType) {
  const Pointer<Shape> square = Make<Square>();
  const Pointer<Shape> circle = Make<Circle>();
  const Pointer<Named> across = DynamicPointerCast<Named>(square);
  Shake();
  EXPECT_EQ(across->name, 7);
  EXPECT_TRUE(DynamicPointerCast<Square>(across) == square);
  EXPECT_FALSE(DynamicPointerCast<Square>(circle));
  EXPECT_FALSE(DynamicPointerCast<Square>(Pointer<Shape>()));
}

HEAP_TEST(Pointer, ConstCastSharesTheObject) {
  const Pointer<const Node> node = Make<Node>(1);
  const Pointer<const int[]> array = MakeArray<int>(3);
  ConstPointerCast<Node>(node)->value = 2;
  ConstPointerCast<int[]>(array)[2] = 4;
  EXPECT_EQ(node->value, 2);
  EXPECT_EQ(array[2], 4);
}

HEAP_TEST(Pointer, BuildsFromThisAlsoInAConstructor) {
  Pointer<Family> member = Make<Family>(4)->Self();
  while (member->child) member = member->child;
  Shake();
  int ancestors = 0;
  for (; member->parent; member = member->parent, ++ancestors) {
    EXPECT_TRUE(member->parent->child == member);
  }
  EXPECT_EQ(ancestors, 4);
}

HEAP_TEST(Pointer, ToAFieldOrAnElementKeepsTheWholeObject) {
  const Pointer<int> field = &Make<Node>(8)->value;
  const Pointer<Node> element = &MakeArray<Node>(70)[69];
  element->value = 6;
  Shake();
  EXPECT_EQ(*field, 8);
  EXPECT_EQ(element->value, 6);
  EXPECT_EQ(Counted::alive, 71);
}

}  // namespace
}  // namespace gc_test::pointer_test
