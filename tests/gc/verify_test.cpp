// GC::Verify notices damage. These are the only tests that know how the heap is laid out.

#include <cstring>

#include "fixture.hpp"

namespace gc_test::verify_test {
namespace {

using internal::heap_state;
using Word = std::uintptr_t;

// A sound heap with a field, a root and a pin of each kind.
struct Scene {
  Scene() {
    InOwnFrame([this] { old = MakeChain(3); });
    GC::Collect();
    young = Make<Node>();
    old->next->next = young;
    pin = array = MakeArray<int>(8);
  }
  Pointer<Node> old, young;
  Pointer<int[]> array;
  Pin<int[]> pin;
};

// Flips bits of the value at `where`, and flips them back.
template <typename Value>
[[gnu::noinline]] bool IsNoticed(const void* where, Value bits) {
  const auto flip = [&] {
    Value value;
    std::memcpy(&value, where, sizeof value);
    value ^= bits;
    std::memcpy(const_cast<void*>(where), &value, sizeof value);
  };
  const bool sound_before = GC::Verify();
  flip();
  const bool sound = GC::Verify();
  flip();
  return sound_before && !sound && GC::Verify();
}

Word Bits(const void* address) { return reinterpret_cast<Word>(address); }
const Word* Header(const void* object) { return static_cast<const Word*>(object) - 1; }

bool MapBitIsNoticed(const internal::Bits* map, std::size_t index) {
  return IsNoticed(&map[index / internal::kBitsPerUnit], internal::BitFor(index));
}

std::size_t GranuleAt(const void* address) { return internal::WordIndex(address) / 2; }

const void* FreeSpace() {
  return reinterpret_cast<const Word*>(heap_state.base) + heap_state.words / 2;
}

#define VERIFY_TEST(name)                            \
  void Damage##name(const Scene& scene);             \
  TEST(Verify, name) {                               \
    RunOnHeap([] { Damage##name(Scene()); }, false); \
  }                                                  \
  void Damage##name(const Scene& scene)

VERIFY_TEST(NoticesABadRootFieldOrPin) {
  const Pointer<Node>& field = scene.old->next;
  for (const Pointer<Node>* slot : {&scene.old, &scene.young, &field}) {
    const Word value = Bits(slot->get());
    for (const Word wrong : {Word{0}, Bits(&scene), Bits(FreeSpace()), Bits(Header(slot->get()))}) {
      EXPECT_TRUE(IsNoticed(static_cast<const void*>(slot), value ^ wrong));
    }
  }
  EXPECT_TRUE(IsNoticed(&scene.pin, Word{1} << 28));
}

VERIFY_TEST(NoticesABadHeader) {
  const Word* const header = Header(scene.old.get());
  EXPECT_TRUE(IsNoticed(header, *header));
  EXPECT_TRUE(IsNoticed(header, Word{1}));
  EXPECT_TRUE(IsNoticed(header, *header ^ *Header(Make<char>().get())));
}

VERIFY_TEST(NoticesABadArrayLength) {
  const Word* const length = Header(scene.array.data());
  for (const Word wrong :
       {Word{0}, Word{16}, Word{1} << 24, (Word{1} << (8 * sizeof(Word) - 2)) + 8}) {
    EXPECT_TRUE(IsNoticed(length, 8 ^ wrong));
  }
}

VERIFY_TEST(NoticesABadMap) {
  for (const void* address : {static_cast<const void*>(Header(scene.old.get())),
                              static_cast<const void*>(&scene.array[6]), FreeSpace()}) {
    EXPECT_TRUE(MapBitIsNoticed(heap_state.starts, GranuleAt(address)));
    EXPECT_TRUE(MapBitIsNoticed(heap_state.live, GranuleAt(address)));
    EXPECT_TRUE(MapBitIsNoticed(heap_state.slots, internal::WordIndex(address)));
  }
}

VERIFY_TEST(NoticesAStoreThatMissedTheBarrier) {
  InOwnFrame([&] { scene.old->next->next = nullptr; });
  GC::Collect();
  const Pointer<Node> young = Make<Node>();
  const Pointer<Node>& field = scene.old->next;
  EXPECT_TRUE(IsNoticed(static_cast<const void*>(&field), Bits(field.get()) ^ Bits(young.get())));
}

VERIFY_TEST(NoticesBadBookkeeping) {
  static_cast<void>(scene);
  EXPECT_TRUE(IsNoticed(&heap_state.used, std::size_t{1}));
  EXPECT_TRUE(IsNoticed(&heap_state.first_dirty, internal::BlockLink{8}));
  EXPECT_TRUE(IsNoticed(&heap_state.pages->slots, heap_state.pages->slots));
}

}  // namespace
}  // namespace gc_test::verify_test
