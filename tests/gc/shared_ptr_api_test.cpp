// The members that a port from `shared_ptr` and `weak_ptr` needs, and `Pointer`s as keys.

#include <algorithm>
#include <functional>
#include <type_traits>
#include <utility>

#include "fixture.hpp"

namespace gc_test::shared_ptr_api_test {
namespace {

struct Tag {
  int tag = 0;
};
struct Tagged : Tag, Node {};

static_assert(std::is_same_v<Pointer<Node>::weak_type, WeakPointer<Node>>);
static_assert(std::is_same_v<WeakPointer<int[]>::element_type, int>);
static_assert(std::is_nothrow_swappable_v<Pointer<Node>>);
static_assert(!std::is_constructible_v<WeakPointer<int[]>, int*>);

HEAP_TEST(Swap, ExchangesRootsFieldsAndNull) {
  Pointer<Node> root = Make<Node>(1);
  const Pointer<Node> holder = Make<Node>(0, Make<Node>(2));
  GC::Collect();
  root.swap(holder->next);
  Pointer<Node> none;
  swap(none, root);
  swap(none, none);
  Shake();
  EXPECT_FALSE(root);
  EXPECT_EQ(none->value, 2);
  EXPECT_EQ(holder->next->value, 1);
}

HEAP_TEST(Swap, ExchangesArrays) {
  Pointer<int[]> a = MakeArray<int>(1);
  Pointer<int[]> b = MakeArray<int>(2);
  swap(a, b);
  Shake();
  EXPECT_EQ(a.size(), 2U);
  EXPECT_EQ(Pointer<int[]>::weak_type(b).Lock().size(), 1U);
}

HEAP_TEST(Aliasing, KeepsTheWholeObjectAlive) {
  Pointer<Node> owner = MakeChain(3);
  const WeakPointer weak = owner;
  Pointer<const int> value(owner, &owner->value);
  EXPECT_FALSE(Pointer<int>(owner, nullptr));
  owner = nullptr;
  Shake();
  EXPECT_EQ(*value, 3);
  EXPECT_TRUE(IsChain(weak.Lock(), 3));
  value = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Aliasing, TakesAnElementOfAnArray) {
  Pointer<Node[]> nodes = MakeArray<Node>(3);
  const Pointer<Node> last(nodes, &nodes[2]);
  nodes = nullptr;
  Shake();
  EXPECT_EQ(Counted::alive, 3);
}

HEAP_FAULT_TEST(Aliasing, AnAddressOutsideTheHeap, Fault::kForeignPointer) {
  static int outside = 0;
  const Pointer<int> alias(Make<Node>(), &outside);
}

HEAP_TEST(Weak, ExpiresAndSwaps) {
  Pointer<Node> node = Make<Node>();
  WeakPointer<Node> a = node;
  WeakPointer<Node> b;
  EXPECT_FALSE(a.expired());
  EXPECT_TRUE(b.expired());
  swap(a, b);
  Shake();
  EXPECT_TRUE(a.expired());
  EXPECT_TRUE(b.Lock() == node);
  node = nullptr;
  GC::Collect();
  EXPECT_TRUE(b.expired());
}

HEAP_TEST(Weak, IsMadeFromThis) {
  static bool had_expired;
  struct Watcher : Tag, Node {
    ~Watcher() { had_expired = WeakPointer<Watcher>(this).expired(); }
    WeakPointer<Node> self = this;
  };
  had_expired = false;
  Pointer<Watcher> watcher = Make<Watcher>();
  Shake();
  EXPECT_TRUE(watcher->self.Lock() == watcher);
  watcher = nullptr;
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_TRUE(had_expired);
  EXPECT_TRUE(WeakPointer<Node>(static_cast<Node*>(nullptr)).expired());
}

HEAP_FAULT_TEST(Weak, FromAnAddressOutsideTheHeap, Fault::kForeignPointer) {
  Tag local;
  const WeakPointer<Tag> weak(&local);
}

HEAP_TEST(Identity, OrdersBasesAsOneObjectAndNullFirst) {
  const Pointer<Tagged> whole = Make<Tagged>();
  const Pointer<Node> base = whole;
  EXPECT_TRUE(whole <= base && whole >= base);
  EXPECT_FALSE(whole < base || whole > base);
  EXPECT_TRUE(Pointer<Node>() < base);
  EXPECT_TRUE(MakeArray<int>(0) > Pointer<int[]>());
}

HEAP_TEST(Identity, AnOrderOutlastsCollections) {
  Pointer<Node> nodes[12];
  for (auto& node : nodes) {
    node = Make<Node>();
    if (Allocating(0) + (&node - nodes) == 5) GC::Collect();  // Half are old, and half young.
  }
  std::sort(std::begin(nodes), std::end(nodes));
  Shake();
  EXPECT_TRUE(std::is_sorted(std::begin(nodes), std::end(nodes)));
}

// The hash is dropped, or it would hold the object as any stored address does.
HEAP_TEST(Identity, HashingOrOrderingKeepsAnObjectInPlace) {
  EXPECT_GE(CountMoves<Tag>(), kMost);
  const int hashed = CountMoves([]() -> Pointer<void> {
    const Pointer<Tag> tag = Make<Tag>();
    static_cast<void>(std::hash<Pointer<Tag>>()(tag));
    return tag;
  });
  EXPECT_EQ(hashed, 0);
  const int ordered = CountMoves([]() -> Pointer<void> {
    const Pointer<int> number = Make<int>();
    static_cast<void>(Pointer<int>() < number);
    return number;
  });
  EXPECT_EQ(ordered, 0);
}

}  // namespace
}  // namespace gc_test::shared_ptr_api_test
