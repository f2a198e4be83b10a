// An object lives until the end of a full expression that reaches it through `->`.

#include "fixture.hpp"

namespace gc_test::arrow_test {
namespace {

struct Ticketed {
  int ticket = 0;
};

struct Job;
Pointer<Job> queue;

// Each method drops the last Pointer to its own object, and then lets the collector do its worst.
struct Job : Ticketed, Counted {
  explicit Job(int number, const Pointer<Job>& rest = nullptr) : id(number), next(rest) {}

  [[gnu::always_inline]] int FinishInline() {
    queue = next;
    Shake();
    return id;
  }
  [[gnu::noinline]] int Finish() { return FinishInline(); }

  // The optimiser has no use for `this` after the first line.
  int CountSurvivors() {
    queue = next;
    return static_cast<int>(Survivors());
  }

  int FinishAll() {
    queue = next;
    next = nullptr;
    const int rest = queue ? queue->FinishAll() : static_cast<int>(Survivors());
    return 10 * rest + id;
  }

  bool StillHasItsNotes() {
    queue = nullptr;
    Shake();
    return IsChain(notes, 3);
  }

  Pointer<Job> Requeue() {
    queue = nullptr;
    Shake();
    return this;
  }

  int Add(int amount) const { return id + amount; }

  int id;
  Pointer<Job> next;
  Pointer<Node> notes;
};

void Enqueue(int jobs) {
  InOwnFrame([jobs] {
    for (int id = 1; id <= jobs; ++id) queue = Make<Job>(id, queue);
  });
}

HEAP_TEST(Arrow, AMethodMayUnlinkItsOwnObject) {
  Enqueue(3);
  EXPECT_EQ(queue->Finish(), 3);
  EXPECT_EQ(queue->FinishInline(), 2);
  EXPECT_EQ(Survivors(), 1U);
}

HEAP_TEST(Arrow, KeepsAnObjectThatTheMethodNeverTouchesAgain) {
  Enqueue(1);
  EXPECT_EQ(queue->CountSurvivors(), 1);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Arrow, KeepsTheObjectOfEveryCallThatIsUnderWay) {
  Enqueue(4);
  EXPECT_EQ(queue->FinishAll(), 41234);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Arrow, KeepsWhatTheObjectReaches) {
  Enqueue(1);
  queue->notes = MakeChain(3);
  EXPECT_TRUE(queue->StillHasItsNotes());
}

HEAP_TEST(Arrow, AnUnlinkedObjectMayBeLinkedAgain) {
  Enqueue(1);
  const Pointer<Job> again = queue->Requeue();
  Shake();
  EXPECT_EQ(again->id, 1);
}

HEAP_TEST(Arrow, AnArgumentMayDropTheObject) {
  Enqueue(1);
  const int sum = queue->Add((queue = nullptr, static_cast<int>(10 * Survivors())));
  EXPECT_EQ(sum, 11);
}

HEAP_TEST(Arrow, LastsForTheWholeExpressionAndNoLonger) {
  Enqueue(2);
  const std::size_t during = (queue->next->Add(0), queue = nullptr, Survivors());
  EXPECT_EQ(during, 2U);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Arrow, ToAFieldIsEnough) {
  Enqueue(1);
  const std::size_t during = (queue->id = 5, queue = nullptr, Survivors());
  EXPECT_EQ(during, 1U);
}

HEAP_TEST(Arrow, ThroughASecondBaseKeepsTheWholeObject) {
  struct Part {
    std::size_t Drop(Pointer<Part>& last) {
      last = nullptr;
      return Survivors();
    }
    int part = 0;
  };
  struct Whole : Node, Part {};
  Pointer<Part> part = Make<Whole>();
  EXPECT_EQ(part->Drop(part), 1U);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Arrow, WeakPointersStaySetMeanwhile) {
  Enqueue(1);
  const WeakPointer<Job> weak = queue;
  const bool locked = (queue->Finish(), weak.Lock() != nullptr);
  EXPECT_TRUE(locked);
  GC::Collect();
  EXPECT_FALSE(weak.Lock());
}

HEAP_TEST(Arrow, HoldsInYoungCollectionsAndInThoseOfAnAllocation) {
  struct Quitter : Counted {
    int Quit(Pointer<Quitter>& last, void (*collect)()) {
      last = nullptr;
      collect();
      return alive;
    }
  };
  for (void (*const collect)() : {+[] { GC::Collect(0); }, Churn}) {
    GC::Collect();
    Pointer<Quitter> quitter = Make<Quitter>();
    EXPECT_EQ(quitter->Quit(quitter, collect), 1);
  }
}

HEAP_TEST(Arrow, WorksInADestructor) {
  struct Reporter {
    ~Reporter() { *sum = queue->Add(queue->next->Add(0)); }
    int* sum;
  };
  Enqueue(2);
  int sum = 0;
  Make<Reporter>(&sum);
  GC::Collect();
  EXPECT_EQ(sum, 3);
}

// Nothing reads these results, so a check must not depend on the access surviving optimisation.
HEAP_FAULT_TEST(NullPointer, Arrow, Fault::kNullPointer) { queue->Add(1); }
HEAP_FAULT_TEST(NullPointer, Star, Fault::kNullPointer) { static_cast<void>(&*queue); }
HEAP_FAULT_TEST(NullPointer, Subscript, Fault::kNullPointer) { Pointer<int[]>()[0] = 1; }

FAULT_TEST(NullPointer, WithoutAHeap, Fault::kNullPointer) { Pointer<Node>()->value = 1; }

HEAP_FAULT_TEST(NullPointer, ConvertedToASecondBase, Fault::kNullPointer) {
  const Pointer<Counted> base = queue;
  static_cast<void>(&*base);
}

HEAP_FAULT_TEST(NullPointer, FromAWeakPointerWhoseObjectDied, Fault::kNullPointer) {
  const WeakPointer weak = Make<Node>();
  GC::Collect();
  weak.Lock()->value = 1;
}

HEAP_FAULT_TEST(NullPointer, ADestructorWritesThroughAPointerThatClosedACycle,
                Fault::kNullPointer) {
  struct Ring {
    ~Ring() { --self->value; }
    Pointer<Ring> self = this;
    int value = 1;
  };
  Make<Ring>();
  GC::Collect();
}

}  // namespace
}  // namespace gc_test::arrow_test
