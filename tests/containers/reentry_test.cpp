// A destructor inserts into the very container whose call set off the collection.

#include <algorithm>

#include "support.hpp"

namespace reentry_test {
namespace {

using namespace container_test;

constexpr int kRounds = 40;

// Under stress, the next allocation runs the destructor of the object that was dropped last.
void Interleave(void (*in_destructor)(int), void (*in_program)(int)) {
  struct Dying {
    ~Dying() { act(round); }
    void (*act)(int);
    int round;
  };
  for (int round = 0; round != kRounds; ++round) {
    Make<Dying>(in_destructor, round);
    in_program(round);
  }
  GC::Collect();
}

template <typename Container>
Container* subject = nullptr;

template <typename Sequence>
void AppendFromBothSides() {
  Sequence lines;
  subject<Sequence> = &lines;
  Interleave([](int) { subject<Sequence>->emplace_back("dead"); },
             [](int) { subject<Sequence>->emplace_back("live"); });
  EXPECT_EQ(std::count(lines.begin(), lines.end(), "dead"), kRounds);
  EXPECT_EQ(std::count(lines.begin(), lines.end(), "live"), kRounds);
}

HEAP_TEST(Reentry, IntoAVector) { AppendFromBothSides<Vector<String>>(); }
HEAP_TEST(Reentry, IntoADeque) { AppendFromBothSides<Deque<String>>(); }

template <typename Map>
void CountFromBothSides() {
  Map counts;
  subject<Map> = &counts;
  const auto count = [](int round) {
    const char name[] = {static_cast<char>('A' + round), '\0'};
    ++(*subject<Map>)[name];
  };
  Interleave(count, count);
  EXPECT_EQ(counts.size(), static_cast<std::size_t>(kRounds));
  for (const auto& entry : counts) EXPECT_EQ(entry.second, 2);
}

using Table = HashMap<String, int>;
using Tree = TreeMap<String, int>;
HEAP_TEST(Reentry, IntoATableWithTheSameKey) { CountFromBothSides<Table>(); }
HEAP_TEST(Reentry, IntoATreeWithTheSameKey) { CountFromBothSides<Tree>(); }

HEAP_TEST(Reentry, IntoAStringNeverSplitsANumber) {
  String log;
  subject<String> = &log;
  Interleave([](int) { *subject<String> += '!'; },
             [](int) { subject<String>->AppendFixed(-12.5, 1); });
  int numbers = 0;
  for (std::size_t at = 0; (at = log.find("-12.5", at)) != String::npos; ++at) ++numbers;
  EXPECT_EQ(numbers, kRounds);
  EXPECT_EQ(log.size(), static_cast<std::size_t>(6 * kRounds));
}

}  // namespace
}  // namespace reentry_test
