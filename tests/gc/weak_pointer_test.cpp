// WeakPointer<T>.

#include <utility>

#include "fixture.hpp"

namespace gc_test::weak_pointer_test {
namespace {

struct Observer {
  WeakPointer<Node> subject;
};

WeakPointer<Node> global;

HEAP_TEST(WeakPointer, FollowsItsObjectFromAnywhere) {
  const Pointer<Node> node = Make<Node>(4);
  const WeakPointer local = node;
  global = node;
  const Pointer<Observer> field = Make<Observer>(local);
  Shake();
  EXPECT_TRUE(local.Lock() == node);
  EXPECT_TRUE(global.Lock() == node);
  EXPECT_TRUE(field->subject.Lock() == node);
}

HEAP_TEST(WeakPointer, DoesNotKeepItsObjectAlive) {
  Pointer<Node> node = Make<Node>();
  const WeakPointer local = node;
  global = node;
  const Pointer<Observer> field = Make<Observer>(local);
  Shake();
  node = nullptr;
  EXPECT_EQ(Survivors(), 1U);
  EXPECT_FALSE(local.Lock());
  EXPECT_FALSE(global.Lock());
  EXPECT_FALSE(field->subject.Lock());
}

HEAP_TEST(WeakPointer, InAnOldObjectSeesYoungCollections) {
  const auto observers = MakeArray<Observer>(2);
  GC::Collect();
  const Pointer<Node> kept = Make<Node>();
  observers[0].subject = kept;
  observers[1].subject = Make<Node>();
  GC::Collect(0);
  EXPECT_TRUE(observers[0].subject.Lock() == kept);
  EXPECT_FALSE(observers[1].subject.Lock());
}

HEAP_TEST(WeakPointer, LockKeepsTheObjectAlive) {
  const WeakPointer weak = MakeChain(2);
  const Pointer<Node> locked = weak.Lock();
  Shake();
  EXPECT_TRUE(IsChain(locked, 2));
  EXPECT_TRUE(weak.Lock() == locked);
}

HEAP_TEST(WeakPointer, ConvertsCopiesAndResets) {
  struct Both : Observer, Node {};
  const Pointer<Both> both = Make<Both>();
  const Pointer<int[]> array = MakeArray<int>(3);
  WeakPointer<Both> whole = both;
  const WeakPointer<const Node> second_base = whole;
  const WeakPointer<int[]> elements = array;
  WeakPointer<Both> copy = whole;
  whole.reset();
  Shake();
  EXPECT_FALSE(whole.Lock());
  EXPECT_TRUE(copy.Lock() == both);
  EXPECT_TRUE(second_base.Lock() == both);
  EXPECT_EQ(elements.Lock().size(), 3U);
  copy = nullptr;
  EXPECT_FALSE(copy.Lock());
}

HEAP_TEST(WeakPointer, IsClearedBeforeAnyDestructorRuns) {
  struct Mourner {
    ~Mourner() { *cleared += (*other).Lock() ? 0 : 1; }
    const WeakPointer<Mourner>* other;
    int* cleared;
  };
  for (const int generation : {0, 1}) {
    int cleared = 0;
    WeakPointer<Mourner> a, b;
    {
      const NoCollectScope both_are_young;
      a = Make<Mourner>(&b, &cleared);
      b = Make<Mourner>(&a, &cleared);
    }
    GC::Collect(generation);
    EXPECT_EQ(cleared, 2);
  }
}

HEAP_TEST(WeakPointer, ManyRootsAreClearedTogether) {
  WeakPointer<Node> weak[150];
  const Pointer<Node> kept = Make<Node>();
  Pointer<Node> doomed = Make<Node>();
  for (int i = 0; i < 150; ++i) weak[i] = i % 70 == 0 ? kept : doomed;
  doomed = nullptr;
  GC::Collect();
  for (int i = 0; i < 150; ++i) EXPECT_TRUE(weak[i].Lock() == (i % 70 == 0 ? kept : nullptr));
}

// Signs off from its subject as it dies, and counts the times that there was none.
struct Subscriber {
  ~Subscriber() {
    const Pointer<Node> alive = subject.Lock();
    alive ? --alive->value : ++orphans;
  }
  WeakPointer<Node> subject;
  static inline int orphans = 0;
};

HEAP_TEST(WeakField, GivesADestructorItsLiveTarget) {
  for (const int generation : {0, 1}) {
    for (const bool old_subject : {false, true}) {
      Pointer<Node> subject;
      InOwnFrame([&] {
        if (old_subject) subject = Make<Node>(4);
        GC::Collect();
        const NoCollectScope all_are_young;
        if (!old_subject) subject = Make<Node>(4);
        Make<Subscriber>()->subject = subject;
        for (Subscriber& each : MakeArray<Subscriber>(3)) each.subject = subject;
      });
      GC::Collect(generation);
      EXPECT_EQ(subject->value, 0);
    }
  }
}

HEAP_TEST(WeakField, OfAnOldDeadObjectFollowsAYoungTarget) {
  Pointer<Subscriber> subscriber = Make<Subscriber>();
  GC::Collect();
  Pointer<Node> subject;
  InOwnFrame([&] { subscriber->subject = subject = Make<Node>(1); });
  subscriber = nullptr;
  Shake();
  EXPECT_EQ(subject->value, 0);
}

HEAP_TEST(WeakField, IsNullIfItsTargetDiesToo) {
  for (const int generation : {0, 1}) {
    Subscriber::orphans = 0;
    {
      const NoCollectScope all_die_together;
      const Pointer<Node> earlier = Make<Node>();
      Make<Subscriber>()->subject = earlier;
      const Pointer<Subscriber> subscriber = Make<Subscriber>();
      subscriber->subject = Make<Node>();
    }
    GC::Collect(generation);
    EXPECT_EQ(Subscriber::orphans, 2);
  }
}

OWN_HEAP_TEST(WeakField, IsNullAsTheHeapEnds) {
  Subscriber::orphans = 0;
  Pointer<Node> subject;
  {
    const auto heap = NewHeap();
    subject = Make<Node>();
    Make<Subscriber>()->subject = subject;
  }
  EXPECT_EQ(Subscriber::orphans, 1);
}

HEAP_TEST(WeakField, MayBeHandedOnByADestructor) {
  struct Testator {
    ~Testator() {
      global = watched;
      *heir = watched.Lock();
    }
    WeakPointer<Node> watched;
    Pointer<Node>* heir;
  };
  for (const int generation : {0, 1}) {
    Pointer<Node> chain = MakeChain(2);
    Pointer<Node> heir;
    Make<Testator>(chain, &heir);
    GC::Collect(generation);
    chain = nullptr;
    Shake();
    EXPECT_TRUE(IsChain(heir, 2));
    EXPECT_TRUE(global.Lock() == heir);
  }
}

}  // namespace
}  // namespace gc_test::weak_pointer_test
