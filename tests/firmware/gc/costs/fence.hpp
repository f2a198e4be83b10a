// Free memory in many pieces, between objects that stay in place.

#ifndef TENURE_TESTS_FIRMWARE_GC_COSTS_FENCE_HPP_
#define TENURE_TESTS_FIRMWARE_GC_COSTS_FENCE_HPP_

#include <cstddef>
#include <utility>

#include "fixture.hpp"

namespace gc_test {

struct Post : Immovable {
  Pointer<Post> next;
};

/// Leaves a gap of one Post after each that stays, which no larger object fits.
inline Pointer<Post> MakeFence(std::size_t posts) {
  Pointer<Post> fence;
  for (std::size_t i = 0; i < 2 * posts; ++i) {
    const Pointer<Post> post = Make<Post>();
    post->next = std::exchange(fence, post);
  }
  for (Pointer<Post> at = fence; at; at = at->next) at->next = at->next->next;
  GC::Collect();
  return fence;
}

}  // namespace gc_test

#endif  // TENURE_TESTS_FIRMWARE_GC_COSTS_FENCE_HPP_
