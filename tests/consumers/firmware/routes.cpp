// The collected heap, in an image that has no other. The exit status is 1 if it goes wrong.

#include <cstdlib>
#include <tenure/gc.hpp>

namespace {

tenure::Heap<4 * 1024> heap;

struct Route {
  tenure::Pointer<Route> next;
  int hops = 0;

  void Extend() {
    next = tenure::Make<Route>();  // This may collect, and `this` stays valid.
    next->next = this;
    ++hops;
  }
};

bool RoutesAreCollected() {
  constexpr int kHops = 1000;
  const auto route = tenure::Make<Route>();
  for (int i = 0; i < kHops; ++i) route->Extend();
  tenure::GC::Collect();
  return route->hops == kHops && route->next->next == route && tenure::GC::GetStats().objects == 2;
}

struct SelfTest {
  SelfTest() {
    if (!RoutesAreCollected()) std::_Exit(1);
  }
} self_test;

}  // namespace
