// The kernel's plain call deletes a task safely, whatever that task is doing.

#include "kernel_fixture.hpp"
#include "tenure/allocator.hpp"
#include "tenure/atexit.hpp"
#include "tenure/internal/tasks/services.hpp"

extern "C" int __cxa_thread_atexit(void (*destructor)(void*), void* object, void* module);

namespace gc_test::deletion_test {
namespace {

volatile int progress = 0;

// Calls `then` with the heap, and with objects that only this stack keeps, also from a frame above
// the one that takes the heap.
[[gnu::noinline]] void WithObjectsBelow(Pointer<Node>& above, void (*then)()) {
  RunWithHeap([&] {
    above = Make<Node>();
    const Pointer<Node> chain = MakeChain(3);
    const Pin<Node> pin(Make<Node>());
    then();
  });
}

void WithObjects(void (*then)()) {
  Pointer<Node> above;
  WithObjectsBelow(above, then);
  Sleep();
}

void ExpectNothingIsLeft() {
  EXPECT_FALSE(internal::HeapIsWanted());
  RunWithHeap([] {
    Shake();
    EXPECT_EQ(Survivors(), 0U);
  });
  EXPECT_TRUE(Spawn([] { RunWithHeap([] {}); }).has_finished);
}

// A task of a higher priority deletes the victim, a tick from now.
void ExpectDeleted(void (*body)()) {
  static Task* victim = nullptr;
  const Task& deleter = Spawn(
      [] {
        while (progress == 0) os::Delay(1);
        victim->Delete();
      },
      3);
  victim = &Spawn(body, 1);
  deleter.Join();
  ExpectNothingIsLeft();
}

template <void (*kThen)()>
void ExpectDeletedWithObjects() {
  ExpectDeleted([] {
    WithObjects([] {
      progress = 1;
      kThen();
    });
  });
}

void DoNothing() {}

TASK_TEST(Delete, BetweenItsTurns) { ExpectDeletedWithObjects<DoNothing>(); }
TASK_TEST(Delete, WhileItIsBlocked) { ExpectDeletedWithObjects<Block>(); }
TASK_TEST(Delete, WhileItSleepsWithTheHeap) { ExpectDeletedWithObjects<Sleep>(); }

[[noreturn]] void WakeAtEveryTick() {
  for (;;) os::Delay(1);
}

TASK_TEST(Delete, WhileItKeepsTheHeapAndWakesAtEveryTick) {
  ExpectDeletedWithObjects<WakeAtEveryTick>();
}

[[noreturn]] void AllocateForEver() {
  for (Pointer<Node> last;;) last = MakeChain(2);
}

TASK_TEST(Delete, WhileItAllocatesInAPlainTurn) { ExpectDeletedWithObjects<AllocateForEver>(); }

TASK_TEST(Delete, WhileItAllocatesInAPreemptibleTurn) {
  ExpectDeleted([] {
    progress = 1;
    RunWithHeap(Preemptible{}, AllocateForEver);
  });
}

TASK_TEST(Delete, LetsAShortTurnEnd) {
  Task& task = Spawn([] {
    WithObjects([] {
      os::Delay(20);
      progress = 1;
      os::Delay(1);
      RunWithoutHeap(Sleep);
    });
  });
  task.Delete();
  EXPECT_EQ(progress, 1);
  ExpectNothingIsLeft();
}

TASK_TEST(Delete, PassesTheHeapToATaskThatWaitedForTheVictim) {
  Task& holder = Spawn([] { WithObjects(Sleep); });
  const Task& waiter = Spawn([] { RunWithHeap([] { EXPECT_EQ(Survivors(), 0U); }); }, 3);
  holder.Delete();
  waiter.Join();
  ExpectNothingIsLeft();
}

TASK_TEST(Delete, WhileItWaitsForTheHeap) {
  RunWithHeap([] {
    Task& task = Spawn([] { RunWithHeap([] { progress = 1; }); });
    EXPECT_TRUE(internal::HeapIsWanted());
    task.Delete();
  });
  ExpectNothingIsLeft();
  EXPECT_EQ(progress, 0);
}

TASK_TEST(Delete, WhileAThirdTaskSleepsWithTheHeap) {
  Task& victim = Spawn([] { WithObjects([] { RunWithoutHeap([] { os::Delay(10'000); }); }); });
  const Task& holder = Spawn([] {
    RunWithHeap([] {
      const Pointer<Node> chain = MakeChain(2);
      Sleep();
      EXPECT_EQ(Survivors(), 2U);
      EXPECT_TRUE(IsChain(chain, 2));
    });
  });
  victim.Delete();
  EXPECT_FALSE(TryRunWithHeap([] {}));
  Unblock();
  holder.Join();
  ExpectNothingIsLeft();
}

TASK_TEST(Delete, WithTheSchedulerLocked) {
  Task& task = Spawn([] { WithObjects(Sleep); });
  os::LockScheduler();
  task.Delete();
  os::UnlockScheduler();
  ExpectNothingIsLeft();
}

TASK_TEST(Delete, WhileItBuildsAStatic) {
  Spawn([] { [[maybe_unused]] static const int never = (WithObjects(Block), progress); }).Delete();
  ExpectNothingIsLeft();
}

// It ends by itself while the other waits for it to give up the heap.
TASK_TEST(Delete, ATaskThatIsDeletingItself) {
  Task& task = Spawn([] {
    WithObjects([] {
      os::Delay(3);
      os::DeleteSelf();
    });
  });
  task.Delete();
  ExpectNothingIsLeft();
}

void ExpectDeletesItself(void (*body)()) {
  Task& task = Spawn(body);
  for (std::uint32_t& word : task.stack) word = 0xDEADDEAD;
  ExpectNothingIsLeft();
}

TASK_TEST(Delete, ItselfWithTheHeap) {
  ExpectDeletesItself([] { WithObjects([] { RunWithHeap(os::DeleteSelf); }); });
}

TASK_TEST(Delete, ItselfWithoutTheHeap) {
  ExpectDeletesItself([] { WithObjects([] { RunWithoutHeap(os::DeleteSelf); }); });
}

struct OwnsATask {
  ~OwnsATask() { task->Delete(); }
  Task* task;
};

TASK_TEST(Delete, FromADestructor) {
  Task& task = Spawn([] { WithObjects(Block); });
  RunWithHeap([&] {
    Make<OwnsATask>(&task);
    GC::Collect();
  });
  ExpectNothingIsLeft();
}

template <void (*kFunction)()>
struct CallsAsItDies {
  ~CallsAsItDies() { kFunction(); }
};

template <void (*kFunction)()>
void CallInADestructor() {
  RunWithHeap([] {
    Make<CallsAsItDies<kFunction>>();
    GC::Collect();
  });
}

TASK_FAULT_TEST(Delete, ItselfInADestructor, Fault::kHeapInDestructor) {
  CallInADestructor<os::DeleteSelf>();
}

TASK_FAULT_TEST(Delete, ATaskThatIsStuckInADestructor, Fault::kHeapBusy) {
  Spawn(CallInADestructor<Sleep>).Delete();
}

// It may have been stopped in the middle of a collection.
TASK_FAULT_TEST(Delete, ATaskThatWasSuspendedWithTheHeap, Fault::kHeapBusy) {
  Task& task = Spawn([] { RunWithHeap(AllocateForEver); }, 1);
  os::Delay(2);
  os::Suspend(task.control);
  task.Delete();
}

// As the compiler does when a task first reaches a thread_local that has a destructor.
void AddThreadLocal() {
  __cxa_thread_atexit([](void*) { progress = progress + 1; }, nullptr, nullptr);
}

TASK_TEST(Delete, EndsItsRamRanges) {
  static char frame[400];
  const auto searched = [] { return RunWithHeap([] { return GC::GetStats().searched_bytes; }); };
  const std::size_t before = searched();
  Task& task = Spawn([] {
    const RamRange range(frame, sizeof frame, RamRange::kNoPointers);
    Sleep();
  });
  EXPECT_LT(searched(), before);
  task.Delete();
  EXPECT_EQ(searched(), before);
}

TASK_TEST(Delete, WhoseStackIsInTheHeap) {
  constexpr std::size_t kStackBytes = 6 * 1024;
  static os::Block control;
  RunWithHeap([] { GC::SetStress(false); });
  void* const stack = Allocate(kStackBytes);
  os::Create(control, [](void*) { WithAChain(Block); }, nullptr, 2, stack, kStackBytes);
  os::Delete(control);
  RunWithHeap([] { GC::Collect(); });
  EXPECT_EQ(Counted::alive, 0);
  Free(stack);
}

TASK_TEST(Delete, DropsItsThreadLocals) {
  const std::size_t entries = GetAtexitStats().used;
  Task& task = Spawn([] {
    AddThreadLocal();
    Sleep();
  });
  EXPECT_EQ(GetAtexitStats().used, entries + 1);
  task.Delete();
  EXPECT_EQ(GetAtexitStats().used, entries);
  task.Start(
      [] {
        AddThreadLocal();
        FinalizeThreadLocals();
        AddThreadLocal();
      },
      2);
  EXPECT_EQ(progress, 1);
  EXPECT_EQ(GetAtexitStats().used, entries);
}

}  // namespace
}  // namespace gc_test::deletion_test
