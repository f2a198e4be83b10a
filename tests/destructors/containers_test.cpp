// A destructor sees its containers whole and its Functions working, also in a cycle.

#include "tenure/containers.hpp"

#include "fixture.hpp"

namespace gc_test::containers_test {
namespace {

int seen = 0;

struct Element : Counted {
  explicit Element(Pointer<void> to = nullptr) : back(std::move(to)) {}
  Pointer<void> back;
};

struct Owner {
  explicit Owner(bool is_cyclic) {
    const Pointer<void> back = is_cyclic ? Pointer<void>(this) : nullptr;
    for (int i = 0; i < 5; ++i) {
      vector.emplace_back(back);
      deque.emplace_back(back);
      table.try_emplace(i, back);
      tree.try_emplace(i, back);
    }
  }
  ~Owner() {
    EXPECT_GE(Counted::alive, 20);
    seen += static_cast<int>(
        std::distance(vector.begin(), vector.end()) + std::distance(deque.begin(), deque.end()) +
        std::distance(table.begin(), table.end()) + std::distance(tree.rbegin(), tree.rend()));
    seen += name == "owner" ? 100 : 0;
  }
  String name = "owner";
  Vector<Element> vector;
  Deque<Element> deque;
  HashMap<int, Element> table;
  TreeMap<int, Element> tree;
};

HEAP_TEST(DeadContainers, AreWhole) {
  for (const bool is_cyclic : {false, true}) {
    seen = 0;
    Make<Owner>(is_cyclic);
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_EQ(seen, 120);
  }
}

// The search comes to the container's memory first, and only through that to its owner.
HEAP_TEST(DeadContainers, AreWholeWhenACycleIsEnteredAtAnElement) {
  struct Outsider : Counted {
    Pointer<Element> element;
  };
  for (int kind = 0; kind < 4; ++kind) {
    seen = 0;
    {
      const NoCollectScope in_this_order;
      const Pointer<Outsider> before = Make<Outsider>();
      const Pointer<Owner> owner = Make<Owner>(true);
      Element* const elements[] = {&owner->vector[2], &owner->deque[2], &owner->table.at(2),
                                   &owner->tree.at(2)};
      before->element = elements[kind];
      Make<Outsider>()->element = elements[kind];
    }
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_EQ(seen, 120);
  }
}

HEAP_TEST(DeadContainers, LeaveAnElementThatAPointerKeeps) {
  Pointer<Element> kept;
  {
    const Pointer<Owner> owner = Make<Owner>(false);
    kept = &owner->vector[1];
  }
  GC::Collect();
  EXPECT_EQ(Counted::alive, 5);
}

HEAP_TEST(DeadFunctions, WorkWithWhatTheyCapturedAndTheirOwnersThis) {
  struct Motor {
    ~Motor() {
      on_stop();
      for (const Function<void()>& each : more) each();
    }
    int speed = 100;
    Function<void()> on_stop = [this, chain = MakeChain(2), counted = Counted()] {
      seen += speed + (IsChain(chain, 2) && Counted::alive >= 3 ? 1 : 0);
    };
    Vector<Function<void()>> more{on_stop};
  };
  seen = 0;
  Make<Motor>();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(seen, 202);
}

HEAP_TEST(DeadFunctions, NeverReachAnObjectThatHasBeenDestroyed) {
  static bool button_is_destroyed;
  struct Bus {
    ~Bus() {
      if (on_close) on_close();
    }
    Function<void()> on_close;
  };
  struct Button {
    explicit Button(Pointer<Bus> to) : bus(to ? std::move(to) : Make<Bus>()) {
      bus->on_close = own;
    }
    ~Button() { button_is_destroyed = true; }
    Function<void()> own = [this] { EXPECT_TRUE(!button_is_destroyed && id == 1); };
    Pointer<Bus> bus;
    int id = 1;
  };
  for (const bool bus_comes_first : {false, true}) {
    button_is_destroyed = false;
    Make<Button>(bus_comes_first ? Make<Bus>() : nullptr);
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_TRUE(button_is_destroyed);
  }
}

}  // namespace
}  // namespace gc_test::containers_test
