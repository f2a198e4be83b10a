// `exit` ends a static Heap while the frames above it are still using their objects.

#include <new>

#include "fixture.hpp"

namespace gc_test::exit_test {
namespace {

using SmallHeap = Heap<4 * kKiB>;
alignas(SmallHeap) unsigned char storage[sizeof(SmallHeap)];
SmallHeap* heap = nullptr;

int destroyed = 0;
int expected = 0;

void Boot(int finished_objects) {
  heap = ::new (storage) SmallHeap(NewHeap<4 * kKiB>());
  destroyed = 0;
  expected = finished_objects;
}

// Like `exit`, it never returns: the tests expect the fault of its last line.
void Exit() {
  heap->~SmallHeap();
  if (destroyed != expected) test::FailNow("each finished object is destroyed, and no other", 0);
  Make<int>();
}

struct Driver {
  explicit Driver(bool present) {
    if (!present) Exit();
  }
  ~Driver() { ++destroyed; }
  void Fail() { Exit(); }
};

OWN_HEAP_FAULT_TEST(Exit, InAConstructor, Fault::kNoHeap) {
  Boot(1);
  const Pointer<Driver> first = Make<Driver>(true);
  Make<Driver>(false);
}

OWN_HEAP_FAULT_TEST(Exit, InAConstructorThatAnotherCalled, Fault::kNoHeap) {
  struct Board {
    ~Board() { destroyed += 100; }
    Pointer<Driver> first = Make<Driver>(true);
    Pointer<Driver> second = (GC::Collect(), Make<Driver>(false));
  };
  Boot(1);
  Make<Board>();
}

OWN_HEAP_FAULT_TEST(Exit, InAConstructorOfNew, Fault::kNoHeap) {
  Boot(1);
  Pointer<Driver> first = new (first) Driver(true);
  first = new (first) Driver(false);
}

OWN_HEAP_FAULT_TEST(Exit, PartWayThroughAnArray, Fault::kNoHeap) {
  static int built = 0;
  struct Channel : Driver {
    Channel() : Driver(++built != 5) {}
  };
  Boot(3);
  const Pointer<Channel[]> whole = MakeArray<Channel>(3);
  MakeArray<Channel>(3);
}

OWN_HEAP_FAULT_TEST(Exit, InAMethod, Fault::kNoHeap) {
  Boot(1);
  Make<Driver>(true)->Fail();
}

OWN_HEAP_FAULT_TEST(Exit, InANoCollectScope, Fault::kNoHeap) {
  Boot(1);
  const NoCollectScope scope;
  Make<Driver>(true);
  Make<Driver>(false);
}

}  // namespace
}  // namespace gc_test::exit_test
