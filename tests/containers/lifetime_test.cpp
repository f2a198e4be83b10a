// When the containers' elements are destroyed, and what their destructors see.

#include <utility>

#include "support.hpp"

namespace lifetime_test {
namespace {

using namespace container_test;

struct Widget : Counted {
  void Watch() {
    on_change = [this] { name += "!"; };
  }

  String name;
  Vector<Pointer<Widget>> children;
  Deque<Pointer<Widget>> recent;
  HashMap<String, Pointer<Widget>> peers;
  Function<void()> on_change;
};

struct Everything {
  void Fill() {
    vector.resize(3);
    deque.resize(3);
    deque.pop_front();
    deque.emplace_front();
    deque.emplace_front();  // It has a block of its own.
    deque.pop_back();
    map[1];
    nested.emplace_back(2U);
  }

  static constexpr int kElements = 9;
  Vector<Counted> vector;
  Deque<Counted> deque;
  HashMap<int, Counted> map;
  Vector<Vector<Counted>> nested;
};

TEST(Containers, NeedNoHeapWhileEmpty) {
  Widget widget;
  Widget copy = widget;
  copy.name = "";
  copy.name += widget.name + "";
  copy.children.reserve(0);
  copy.recent.resize(0);
  copy.peers = widget.peers;
  widget = std::move(copy);
  EXPECT_EQ(widget.peers.count("key"), 0U);
  EXPECT_TRUE(widget.children.begin() == widget.children.end());
}

HEAP_TEST(Containers, AreCollectedInCycles) {
  void (*const links[])(const Pointer<Widget>&) = {
      [](const Pointer<Widget>& w) { w->children.push_back(w); },
      [](const Pointer<Widget>& w) { w->recent.push_front(w); },
      [](const Pointer<Widget>& w) { w->peers["self"] = w; },
      [](const Pointer<Widget>& w) { w->on_change = [w] { w->name += "!"; }; },
      [](const Pointer<Widget>& w) { w->Watch(); }};
  for (const auto link : links) {
    link(Make<Widget>());
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_EQ(Counted::alive, 0);
  }
}

HEAP_TEST(Containers, AreCollectedWithAnIteratorThatIsStoredInTheirCycle) {
  struct Cursor {
    Vector<Pointer<Cursor>> all;
    Vector<Pointer<Cursor>>::iterator at;
  };
  auto cursor = Make<Cursor>();
  cursor->all.push_back(cursor);
  cursor->at = cursor->all.begin();
  Shake();
  EXPECT_TRUE(*cursor->at == cursor);
  cursor = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

// Through `std::vector`, each link would take a marking of its own.
HEAP_TEST(Containers, AChainThroughVectorsDiesInOneCollection) {
  Pointer<Widget> head;
  for (int i = 0; i < 50; ++i) {
    const auto parent = Make<Widget>();
    parent->children.push_back(std::exchange(head, parent));
  }
  GC::Collect();
  const std::size_t before = GC::GetStats().generations[1].collections;
  head = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_EQ(GC::GetStats().generations[1].collections, before + 1);
}

HEAP_TEST(Containers, DestroyTheirElementsAtOnce) {
  {
    Everything everything;
    everything.Fill();
    EXPECT_EQ(Counted::alive, Everything::kElements);
  }
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Containers, OfACollectedOwnerAreWholeInItsDestructorAndDieWithIt) {
  static std::size_t seen;
  struct Owner : Everything {
    ~Owner() { seen = vector.size() + deque.size() + map.size() + name.size(); }
    String name = "owner";
  };
  Pointer<Owner> owner = Make<Owner>();
  owner->Fill();
  const std::size_t all = owner->vector.size() + owner->deque.size() + owner->map.size() + 5;
  owner = nullptr;
  GC::Collect();
  EXPECT_EQ(seen, all);
  EXPECT_EQ(Counted::alive, 0);
}

OWN_HEAP_TEST(Containers, ThatOutliveTheHeapAreEmpty) {
  Everything everything;
  {
    const auto heap = NewHeap();
    everything.Fill();
  }
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_TRUE(everything.vector.empty());
  EXPECT_TRUE(everything.map.empty());
}

HEAP_TEST(Containers, ADestructorErasesItsObjectFromARegistry) {
  static HashMap<int, WeakPointer<void>>* registry;
  struct Member {
    ~Member() { registry->erase(id); }
    int id;
  };
  HashMap<int, WeakPointer<void>> members;
  registry = &members;
  Pointer<Member> kept[3];
  for (int id = 0; id < 300; ++id) {
    kept[id % 3] = Make<Member>(id);
    members[id] = Pointer<void>(kept[id % 3]);
  }
  GC::Collect();
  EXPECT_EQ(members.size(), 3U);
  for (auto& member : kept) member = nullptr;
  GC::Collect();
  EXPECT_TRUE(members.empty());
}

}  // namespace
}  // namespace lifetime_test
