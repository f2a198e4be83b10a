// A task is deleted in the middle of a container's call. What it leaves can be read and freed.

#include "kernel_fixture.hpp"
#include "tenure/containers.hpp"

namespace gc_test::abandon_containers_test {
namespace {

struct Element {
  explicit Element(bool blocks = false) {
    if (blocks) Block();
  }
  Pointer<Node> node = Make<Node>(7);
};

template <typename Container>
Container container;

template <typename Container>
void KillWhileAppending() {
  RunWithHeap([] {
    container<Container>.reserve(4);
    container<Container>.emplace_back();
  });
  Task& task = Spawn([] { RunWithHeap([] { container<Container>.emplace_back(true); }); });
  RunWithHeap([&] {
    task.Kill();
    Shake();
    EXPECT_EQ(container<Container>.size(), 1U);
    EXPECT_EQ(container<Container>.back().node->value, 7);
    container<Container> = Container();
    EXPECT_EQ(Survivors(), 0U);
  });
}

TASK_TEST(AbandonContainer, WhileAVectorBuildsAnElement) { KillWhileAppending<Vector<Element>>(); }
TASK_TEST(AbandonContainer, WhileADequeBuildsAnElement) { KillWhileAppending<Deque<Element>>(); }

TASK_TEST(AbandonContainer, WhileATableBuildsAnEntry) {
  using Table = HashMap<int, Element>;
  Task& task = Spawn([] { RunWithHeap([] { container<Table>.try_emplace(1, true); }); });
  RunWithHeap([&] {
    task.Kill();
    Shake();
    EXPECT_EQ(container<Table>.size(), 0U);
    container<Table> = Table();
    EXPECT_EQ(Survivors(), 0U);
  });
}

TASK_TEST(AbandonContainer, InALoopInAClosure) {
  Task& task = Spawn([] {
    RunWithHeap([] {
      const Function<void()> function = [elements = Vector<Element>(3)] {
        for (const Element& element : elements) {
          Block();
          EXPECT_TRUE(element.node);
        }
      };
      function();
    });
  });
  RunWithHeap([&] {
    Shake();
    EXPECT_EQ(Counted::alive, 3);
    task.Kill();
    EXPECT_EQ(Survivors(), 0U);
  });
}

}  // namespace
}  // namespace gc_test::abandon_containers_test
