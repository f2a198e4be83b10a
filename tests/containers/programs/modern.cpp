// The containers fit C++20's concepts, views and comparisons.

#include <algorithm>
#include <ranges>
#include <span>

#include "tenure/containers.hpp"

using namespace tenure;

static_assert(std::ranges::contiguous_range<Vector<int>>);
static_assert(std::ranges::contiguous_range<const String>);
static_assert(std::ranges::random_access_range<Deque<int>>);
static_assert(std::ranges::forward_range<HashMap<int, int>>);
static_assert(std::ranges::bidirectional_range<TreeMap<int, int>>);

constinit Vector<int> numbers;

int main() {
  const Heap<4096> heap;
  numbers = {3, 1, 2};
  std::ranges::sort(numbers);
  const std::span<const int> all(numbers.begin(), numbers.end());
  if (all.back() != 3) return 1;
  if (!std::is_lt(numbers <=> Vector<int>{1, 3})) return 2;
  if (!std::is_gt(TreeSet<int>{2} <=> TreeSet<int>{1, 3})) return 4;
  Pointer<int> number = Make<int>();
  if (!std::is_lt(Pointer<int>() <=> number)) return 5;
  int* const raw = number.get();
  const Pointer<int> alias(std::move(number), raw);
  if (number || alias != raw) return 6;  // NOLINT(bugprone-use-after-move): it is left null.
  return std::is_gt("b" <=> String("a")) ? 0 : 3;
}
