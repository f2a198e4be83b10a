// What `Deque` promises about its references and its blocks.

#include <cstdint>
#include <deque>

#include "support.hpp"

namespace deque_test {
namespace {

using namespace container_test;

HEAP_TEST(Deque, KeepsReferencesThroughInsertionAtEitherEnd) {
  Deque<int> numbers = {7};
  int& kept = numbers.front();
  for (int i = 0; i < 40; ++i) {
    numbers.push_back(Allocating(0));
    numbers.emplace_front(0);
    ++kept;
  }
  numbers.insert(numbers.begin(), 100, 0);
  numbers.insert(numbers.end(), {0, 0});
  numbers.erase(numbers.begin(), numbers.begin() + 110);
  numbers.resize(31);
  numbers.shrink_to_fit();
  Shake();
  EXPECT_EQ(&numbers.back(), &kept);
  EXPECT_EQ(kept, 47);
}

HEAP_TEST(Deque, BuildsEachElementWhereItStays) {
  struct Registered {
    explicit Registered(int /*unused*/) {}
    const Registered* self = this;
  };
  struct alignas(32) Fixed : Immovable, Counted {};
  Deque<Registered> registered;
  Deque<Fixed> fixed(2);
  for (int i = 0; i < 20; ++i) {
    i % 2 == 0 ? registered.emplace_back(i) : registered.emplace_front(i);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&fixed.emplace_front()) % 32, 0U);
    fixed.pop_back();
  }
  Shake();
  for (const auto& element : registered) EXPECT_EQ(element.self, &element);
  EXPECT_EQ(Counted::alive, 2);
}

HEAP_TEST(Deque, AsAQueueAllocatesNothingWithinItsReservation) {
  for (const std::size_t count : {1U, 2U, 16U, 17U, 40U}) {
    Deque<int> queue;
    queue.reserve(count);
    const std::size_t before = AllocationMark();
    queue.resize(count);
    for (int i = 0; i < 100; ++i) queue.pop_front(), queue.push_back(i);
    for (int i = 0; i < 200; ++i) queue.pop_back(), queue.push_front(i);
    EXPECT_EQ(AllocationMark(), before);
  }
}

HEAP_TEST(Deque, GivesBackItsUnusedBlocks) {
  Deque<Counted> all(100);
  all.erase(all.begin(), all.end() - 1);
  all.shrink_to_fit();
  EXPECT_EQ(Survivors(), 3U);  // The head, the index and a block.
  all.clear();
  all.shrink_to_fit();
  EXPECT_EQ(Survivors(), 0U);
}

// One element fills a block, so the index outgrows several successors while blocks come and go.
OWN_HEAP_TEST(Deque, StaysWholeWhileItsIndexGrows) {
  struct Large : Counted {
    explicit Large(int initial) : value(initial) {}
    int value;
    std::uintptr_t padding[12] = {};
  };
  const auto heap = NewHeap<32 * kKiB>();
  auto subject = Make<Deque<Large>>();
  std::deque<int> model;
  test::Random random(4);
  for (int step = 0; model.size() != 270; ++step) {
    const std::uint32_t choice = random.Below(model.empty() ? 50 : 91);
    if (choice < 25) {
      subject->emplace_back(model.emplace_back(step));
    } else if (choice < 50) {
      subject->emplace_front(model.emplace_front(step));
    } else if (choice < 70) {
      subject->pop_back(), model.pop_back();
    } else if (choice < 90) {
      subject->pop_front(), model.pop_front();
    } else {
      step % 2 == 0 ? subject->shrink_to_fit() : subject->reserve(model.size() + 5);
    }
    if (step % 8 != 0) continue;
    ASSERT_TRUE(std::equal(model.begin(), model.end(), subject->begin(), subject->end(),
                           [](int value, const Large& large) { return value == large.value; }));
  }
  EXPECT_EQ(Counted::alive, 270);
  subject = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

}  // namespace
}  // namespace deque_test
