// Each part's checker notices damage to that part, and GC::Verify calls it.

#include <cstring>

#include "default/generations.hpp"
#include "fixture.hpp"
#include "real_time/cycle.hpp"
#include "real_time/holes.hpp"
#include "roots/anchors.hpp"
#include "roots/root_supply.hpp"
#include "trace/sweeper.hpp"
#include "trace/worklist.hpp"

namespace gc_test::checkers_test {
namespace {

using namespace internal;

// A sound heap with an old object, a young one, a root, a field and a pin.
struct Scene {
  Scene() {
    InOwnFrame([this] { old = MakeChain(3); });
    GC::Collect();
    young = Make<Node>();
    old->next->next = young;
    pin = array = MakeArray<int>(8);
    array[6] = array[7] = 1;  // A word of zero could pass for a Pointer that was moved from.
  }
  Pointer<Node> old, young;
  Pointer<int[]> array;
  Pin<int[]> pin;
};

// Flips bits of the word or unit at `where`, and flips them back. `is_sound` is the part's checker.
template <typename Value>
[[gnu::noinline]] void ExpectNoticed(const void* where, Value bits, bool (*is_sound)()) {
  const auto flip = [&] {
    Value value;
    std::memcpy(&value, where, sizeof value);
    value ^= bits;
    std::memcpy(const_cast<void*>(where), &value, sizeof value);
  };
  EXPECT_TRUE(GC::Verify());
  EXPECT_TRUE(is_sound());
  flip();
  const bool part_is_sound = is_sound();
  const bool heap_is_sound = GC::Verify();
  flip();
  EXPECT_FALSE(part_is_sound);
  EXPECT_FALSE(heap_is_sound);
  EXPECT_TRUE(GC::Verify());
}

template <typename Index>
void ExpectBitNoticed(Bitmap<Index> map, Index at, bool (*is_sound)()) {
  ExpectNoticed(&map.UnitOf(at), BitFor(Number(at)), is_sound);
}

Granule GranuleAt(const void* address) { return arena.GranuleOf(AddressOf(address)); }
const Word* Header(const void* object) { return static_cast<const Word*>(object) - 1; }

Granule FreeGranule() { return arena.LargestGap().begin + arena.LargestGap().size() / 2; }
const void* FreeSpace() { return arena.At(FirstWord(FreeGranule())); }

#define SCENE_TEST(suite, name, kinds)                                  \
  void suite##name(const Scene& scene);                                 \
  HEAP_CASES_(suite, name, kinds, kFresh, {}) { suite##name(Scene()); } \
  void suite##name([[maybe_unused]] const Scene& scene)

// What holds between the parts.

SCENE_TEST(Verify, NoticesABadRootFieldOrPin, kEveryKind) {
  const Pointer<Node>& field = scene.old->next;
  for (const Pointer<Node>* slot : {&scene.old, &scene.young, &field}) {
    const Word value = AddressOf(slot->get());
    for (const Word wrong :
         {AddressOf(&scene), AddressOf(FreeSpace()), AddressOf(Header(slot->get()))}) {
      ExpectNoticed(static_cast<const void*>(slot), value ^ wrong, GC::Verify);
    }
  }
  ExpectNoticed(&scene.pin, Word{1} << 28, GC::Verify);
}

SCENE_TEST(Verify, NoticesABadHeader, kEveryKind) {
  const Word* const header = Header(scene.old.get());
  ExpectNoticed(header, *header, GC::Verify);
  ExpectNoticed(header, Object::kHeld, GC::Verify);
  ExpectNoticed(header, *header ^ *Header(Make<char>().get()), GC::Verify);
}

SCENE_TEST(Verify, NoticesABadArrayLength, kEveryKind) {
  const Word* const length = Header(scene.array.data());
  for (const Word wrong :
       {Word{0}, Word{16}, Word{1} << 24, (Word{1} << (8 * sizeof(Word) - 2)) + 8}) {
    ExpectNoticed(length, 8 ^ wrong, GC::Verify);
  }
}

SCENE_TEST(Verify, NoticesABadMap, kEveryKind) {
  for (const void* address : {static_cast<const void*>(Header(scene.old.get())),
                              static_cast<const void*>(&scene.array[6]), FreeSpace()}) {
    ExpectBitNoticed(arena.starts(), GranuleAt(address), GC::Verify);
    ExpectBitNoticed(arena.slots(), arena.WordOf(AddressOf(address)), GC::Verify);
  }
}

SCENE_TEST(Verify, NoticesAStoreThatMissedTheBarrier, kEveryKind) {
  InOwnFrame([&] { scene.old->next->next = nullptr; });
  GC::Collect();
  const Pointer<Node> young = Make<Node>();
  const Pointer<Node>& field = scene.old->next;
  ExpectNoticed(static_cast<const void*>(&field), AddressOf(field.get()) ^ AddressOf(young.get()),
                GC::Verify);
}

// The parts that every heap has.

SCENE_TEST(SpaceChecker, NoticesBadCountsAndMaps, kEveryKind) {
  const auto is_sound = [] { return space.IsSound(true); };
  ExpectNoticed(&space.used_, std::size_t{1}, is_sound);
  ExpectNoticed(&space.old_, std::size_t{1}, is_sound);
  ExpectNoticed(&fast_path.limit, std::size_t{1} << 20, is_sound);
  for (const Granule at :
       {GranuleAt(scene.old.get()), GranuleAt(scene.young.get()), FreeGranule()}) {
    ExpectBitNoticed(arena.occupied(), at, is_sound);
    ExpectBitNoticed(arena.marks(), at, is_sound);
  }
}

SCENE_TEST(SpaceChecker, NoticesAWrongFigureForHandlers, kEveryKind) {
  space.CloseRun();
  ExpectNoticed(&space.reading_, std::size_t{2}, [] { return space.IsSound(true); });
}

SCENE_TEST(RootsChecker, NoticesABadPageOrCount, kEveryKind) {
  const auto is_sound = [] { return roots.IsSound(); };
  barrier.FileAll();
  RootPage* const page = roots.top();
  ExpectNoticed(roots.LinkTo(page), AddressOf(page), is_sound);
  ExpectNoticed(&roots.spare_, roots.spare() ^ (roots.spare() - 1), is_sound);
}

SCENE_TEST(BarrierChecker, NoticesAMarkOutsideTheWindow, kEveryKind) {
  barrier.FileAll();
  ExpectNoticed(gate.marks, std::uint8_t{1}, [] { return barrier.IsSound(); });
}

SCENE_TEST(BarrierChecker, NoticesAQuickPathThatWouldHideAChange, kEveryKind) {
  GC::Collect();
  ExpectNoticed(&gate.fields.count, std::size_t{1}, [] { return barrier.IsSound(); });
}

SCENE_TEST(BlockListChecker, NoticesABlockThatIsLostOrStray, kEveryKind) {
  const auto is_sound = [] { return dirty_blocks.IsSound(); };
  const auto first = static_cast<std::uint16_t>(dirty_blocks.first());
  ExpectNoticed(&dirty_blocks.first_, static_cast<std::uint16_t>(~first), is_sound);
  ExpectNoticed(&dirty_blocks.links_[Number(BlockOf(FreeGranule()))], std::uint16_t{1}, is_sound);
}

SCENE_TEST(WorklistChecker, NoticesWorkThatWasLeftBehind, kEveryKind) {
  const auto is_sound = [] { return worklist.IsSound(false); };
  ExpectNoticed(&worklist.top_, AddressOf(worklist.top_) ^ AddressOf(worklist.top_ + 1), is_sound);
  ExpectNoticed(worklist.pending_.links_, std::uint16_t{1}, is_sound);
}

// The default heap.

SCENE_TEST(GenerationsChecker, NoticesAYoungObjectThatItsSummariesLeaveOut, kDefault) {
  const auto is_sound = [] { return generations.IsSound(); };
  const Range& nursery = generations.nursery_;
  ExpectNoticed(&fast_path.young_destructible, fast_path.young_destructible, is_sound);
  ExpectNoticed(&nursery.begin, Number(nursery.begin) ^ Number(Space::cursor()), is_sound);
}

// The real-time heap.

TEST(HolesChecker, NoticesABadListOrAWriteToFreeMemory) {
  const Heap<kHeapBytes> heap{kShortestPause};
  const Scene scene;
  GC::Collect();
  const auto is_sound = [] { return holes.IsSound({}); };
  const Range gap = arena.LargestGap();
  const AnyWord* const words = arena.At(FirstWord(gap.begin));
  for (const AnyWord* word : {words, words + 1, words + 2, words + 2 * gap.size() - 1}) {
    ExpectNoticed(word, Word{1}, is_sound);
  }
  ExpectNoticed(&holes.filled_, Bits{1} << 20, is_sound);
  ExpectNoticed(&holes.totals_[0], std::uint32_t{1}, is_sound);
}

// The head is marked and its field followed, while the list's tail is not marked yet.
TEST(Verify, NoticesAStoreThatMarkingDidNotHear) {
  const Heap<kHeapBytes> heap{kShortestPause};
  Pointer<Node> head = Make<Node>();
  const Node* const tail = head.get();
  {
    const NoCollectScope scope;
    for (int i = 0; i < 300; ++i) head = Make<Node>(i, head);
  }
  GC::Collect(0);
  head = Make<Node>(0, head);
  const Node* middle = head.get();
  for (int i = 0; i < 100; ++i) middle = middle->next.get();
  const auto is_marked = [](const Node* node) { return arena.marks().Test(GranuleAt(node)); };
  while (cycle.phase() != Cycle::Phase::kMarking || !is_marked(middle->next.get()))
    ASSERT_TRUE(GC::Step());
  ASSERT_TRUE(!is_marked(tail));
  ExpectNoticed(static_cast<const void*>(&middle->next),
                AddressOf(middle->next.get()) ^ AddressOf(tail), GC::Verify);
}

}  // namespace
}  // namespace gc_test::checkers_test
