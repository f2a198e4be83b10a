// What the containers' tests share.

#ifndef TENURE_TESTS_CONTAINERS_SUPPORT_HPP_
#define TENURE_TESTS_CONTAINERS_SUPPORT_HPP_

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "fixture.hpp"
#include "tenure/containers.hpp"

namespace container_test {

using namespace gc_test;

template <typename Sequence>
bool Holds(const Sequence& sequence, std::initializer_list<int> values) {
  return std::equal(sequence.begin(), sequence.end(), values.begin(), values.end());
}

/// A figure that any allocation changes, whether or not it collects.
inline std::size_t AllocationMark() {
  const HeapStats stats = GC::GetStats();
  return stats.used_bytes + (stats.generations[0].collections << 20);
}

}  // namespace container_test

#endif  // TENURE_TESTS_CONTAINERS_SUPPORT_HPP_
