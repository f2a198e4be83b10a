// When `malloc` runs out, `operator new` has the heap destroy the garbage that owns its blocks.

#include <cerrno>
#include <cstdlib>
#include <memory>

#include "fixture.hpp"

extern "C" char end[];

// newlib's own has no limit. picolibc does not call it, and stops at the linker script's.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::used]] void* _sbrk(std::ptrdiff_t bytes) {
  constexpr std::ptrdiff_t kLimit = 512 * 1024;
  static std::ptrdiff_t given = 0;
  if (given + bytes > kLimit) {
    errno = ENOMEM;
    return reinterpret_cast<void*>(-1);
  }
  char* volatile const first = end;
  return first + std::exchange(given, given + bytes);
}

namespace gc_test::new_handler_test {
namespace {

constexpr std::size_t kFrameBytes = 60 * 1024;

// The optimiser may remove an allocation whose result it can see to be unused.
void* volatile last_block = nullptr;

struct Frame : Counted {
  Frame() { last_block = pixels.get(); }
  std::unique_ptr<char[]> pixels{new char[kFrameBytes]};
  Pointer<Frame> next;
};

// With LTO, clang assumes that `operator new` does not change a variable like this one.
int Alive() { return *static_cast<volatile int*>(&Counted::alive); }

bool MallocHasRoom() {
  std::free(last_block = std::malloc(kFrameBytes));
  return last_block != nullptr;
}

Pointer<Frame> ExhaustMalloc() {
  Pointer<Frame> frames;
  while (MallocHasRoom()) {
    const Pointer<Frame> frame = Make<Frame>();
    frame->next = std::exchange(frames, frame);
  }
  return frames;
}

HEAP_TEST(OperatorNew, CollectsWhenMallocIsExhausted) {
  ExhaustMalloc();
  EXPECT_FALSE(MallocHasRoom());
  const Frame uncollected;
  EXPECT_EQ(Alive(), 1);
}

HEAP_TEST(OperatorNew, CollectsAgainAfterEachDrop) {
  Pointer<Frame> frames = ExhaustMalloc();
  const int most = Alive();
  std::optional<Frame> uncollected[4];
  for (std::optional<Frame>& each : uncollected) {
    frames = frames->next;
    EXPECT_FALSE(MallocHasRoom());
    each.emplace();
    EXPECT_EQ(Alive(), most);
  }
}

HEAP_TEST(OperatorNew, CollectsAgainAfterAPinIsReleased) {
  Pin<Frame> pins[3];
  for (Pin<Frame>& pin : pins) pin = Make<Frame>();
  const Pointer<Frame> frames = ExhaustMalloc();
  const int most = Alive();
  std::unique_ptr<char[]> blocks[3];
  for (std::size_t i = 0; i != 3; ++i) {
    pins[i].reset();
    blocks[i].reset(new char[kFrameBytes]);
    last_block = blocks[i].get();
  }
  EXPECT_EQ(Alive(), most - 3);
}

// The frames are too few to start a collection by themselves.
HEAP_TEST(OperatorNew, CollectsInsideAConstructorAndKeepsItsObject) {
  const Pointer<Node> chain = MakeChain(5);
  for (int i = 0; i < 60; ++i) {
    const Pointer<Frame> frame = Make<Frame>();
    EXPECT_TRUE(frame->pixels.get() == last_block);
    ASSERT_TRUE(GC::Verify());
  }
  EXPECT_TRUE(IsChain(chain, 5));
}

}  // namespace
}  // namespace gc_test::new_handler_test
