// Changes to containers that need neither an allocation nor a store to a slot, so that nothing but
// the container's own check can refuse them to a handler, or to a task without the heap.

#ifndef TENURE_TESTS_CONTAINERS_CHANGES_HPP_
#define TENURE_TESTS_CONTAINERS_CHANGES_HPP_

#include "tenure/containers.hpp"

namespace container_test {

/// Has a destructor that the containers must call.
struct Plain {
  ~Plain() { asm volatile(""); }
};

/// Each container has room to change without allocating.
struct Roomy {
  Roomy() {
    numbers.reserve(8);
    nulls.reserve(8);
    text.reserve(128);
    queue.reserve(8);
  }

  tenure::Vector<int> numbers = {1, 2};
  tenure::Vector<tenure::Pointer<int>> nulls = {nullptr};
  tenure::Vector<Plain> plain = {Plain()};
  tenure::String text = "some text";
  tenure::Deque<int> queue = {1, 2};
  tenure::Deque<Plain> plain_queue = {Plain()};
  tenure::HashMap<int, int> table = {{1, 1}, {2, 2}};
  tenure::TreeMap<int, int> tree = {{1, 1}, {2, 2}};
};

}  // namespace container_test

/// Calls `X(name, change)` for each, where `change` follows `roomy.` or `roomy->`.
#define FOR_EACH_QUIET_CHANGE(X)                          \
  X(PushesOntoAVector, numbers.push_back(3))              \
  X(PushesANullPointer, nulls.emplace_back())             \
  X(PopsAVector, numbers.pop_back())                      \
  X(PopsANullPointer, nulls.pop_back())                   \
  X(PopsAndDestroys, plain.pop_back())                    \
  X(ClearsAVector, numbers.clear())                       \
  X(LengthensAVector, numbers.resize(4))                  \
  X(ShortensAVector, numbers.resize(1))                   \
  X(AssignsToAVector, numbers.assign({3, 4, 5}))          \
  X(ReservesInAVector, numbers.reserve(4))                \
  X(PushesOntoADeque, queue.push_back(3))                 \
  X(PopsADequesBack, queue.pop_back())                    \
  X(PopsADequesFront, queue.pop_front())                  \
  X(PopsADequesFrontAndDestroys, plain_queue.pop_front()) \
  X(ClearsADeque, queue.clear())                          \
  X(AppendsText, text += "more")                          \
  X(AppendsACharacter, text += '!')                       \
  X(AppendsANumber, text.AppendNumber(1))                 \
  X(AppendsAReal, text.AppendFixed(1.5F, 1))              \
  X(AppendsALongFormat, text.AppendFormat("%70d", 1))     \
  X(AssignsText, text = "other")                          \
  X(InsertsText, text.insert(1, "x"))                     \
  X(ReplacesText, text.replace(0, 1, "x"))                \
  X(ErasesText, text.erase(1, 1))                         \
  X(ResizesAString, text.resize(20))                      \
  X(PopsAString, text.pop_back())                         \
  X(ClearsAString, text.clear())                          \
  X(ReservesInAHashMap, table.reserve(1))                 \
  X(ShrinksATreeMap, tree.shrink_to_fit())

#endif  // TENURE_TESTS_CONTAINERS_CHANGES_HPP_
