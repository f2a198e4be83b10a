// Real thread_locals, in tasks that the test switches by hand: each has a block for them.

#include <cstdlib>
#include <cstring>

#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "test.hpp"

TENURE_ATEXIT_POOL(8);

namespace {

struct Task {
  alignas(8) char block[128];  // Every thread_local here starts as zero.
};

Task tasks[2];
bool hook_knows_tasks = true;

}  // namespace

extern "C" {

[[gnu::used]] Task* volatile running = tasks;

// It may change no other register.
[[gnu::naked, gnu::used]] void* __aeabi_read_tp() {
  asm volatile("ldr r0, =running\n ldr r0, [r0]\n bx lr\n .ltorg");
}

}  // extern "C"

const void* tenure::CurrentTask() { return hook_knows_tasks ? running : nullptr; }

namespace {

using tenure::Finalize;
using tenure::FinalizeThreadLocals;

char trace[16];

void Trace(char name) { trace[std::strlen(trace)] = name; }

// Whether exactly these were destroyed, in this order, since the last call.
bool Ran(const char* names) {
  const bool same = std::strcmp(trace, names) == 0;
  std::memset(trace, 0, sizeof trace);
  return same;
}

struct Traced {
  ~Traced() { Trace(name); }
  char name = 0;
};

// Not inlined, or the compiler would keep one thread pointer across a switch.
template <int>
[[gnu::noinline]] void Touch(char name) {
  thread_local Traced object;
  object.name = name;
}

[[gnu::noinline]] void TouchArray() {
  thread_local Traced array[2];
  array[0].name = 'x';
  array[1].name = 'y';
}

void AddStatic(const char* name, const void* module = nullptr) {
  tenure::RegisterAtexit([](void* text) { Trace(*static_cast<char*>(text)); },
                         const_cast<char*>(name), module);
}

void Restart() {
  Finalize();
  std::memset(tasks, 0, sizeof tasks);
  running = tasks;
  hook_knows_tasks = true;
}

void CheckThatEachTaskDestroysItsOwn() {
  Touch<0>('a');
  running = &tasks[1];
  Touch<0>('b');
  TouchArray();
  running = &tasks[0];
  AddStatic("s");
  Touch<1>('c');

  FinalizeThreadLocals();
  EXPECT_TRUE(Ran("ca"));
  FinalizeThreadLocals();
  EXPECT_TRUE(Ran(""));
  running = &tasks[1];
  FinalizeThreadLocals();
  EXPECT_TRUE(Ran("yxb"));
  Finalize();
  EXPECT_TRUE(Ran("s"));
}

TEST(ThreadLocals, EachTaskDestroysItsOwn) {
  Restart();
  CheckThatEachTaskDestroysItsOwn();
}

TEST(ThreadLocals, WithoutTheHookTheirBlockTellsTasksApart) {
  Restart();
  hook_knows_tasks = false;
  CheckThatEachTaskDestroysItsOwn();
}

TEST(ThreadLocals, EndedTasksLeaveTheirSlotsFree) {
  Restart();
  for (int task = 0; task < 100; ++task) {
    std::memset(tasks, 0, sizeof tasks);
    Touch<0>('a');
    EXPECT_EQ(tenure::GetAtexitStats().used, 1U);
    FinalizeThreadLocals();
    EXPECT_TRUE(Ran("a"));
  }
}

TEST(ThreadLocals, RunBeforeEarlierAndLaterStatics) {
  Restart();
  AddStatic("s");
  Touch<0>('a');
  AddStatic("t");
  Touch<1>('b');
  AddStatic("u");
  Finalize();
  EXPECT_TRUE(Ran("bauts"));
}

TEST(ThreadLocals, AnotherTasksAreDropped) {
  Restart();
  AddStatic("s");
  TouchArray();
  running = &tasks[1];
  Touch<0>('a');
  Finalize();
  EXPECT_TRUE(Ran("as"));
  EXPECT_EQ(tenure::GetAtexitStats().used, 0U);
}

TEST(ThreadLocals, OneThatAStaticsDestructorFirstUsesRunsNext) {
  Restart();
  AddStatic("s");
  tenure::RegisterAtexit([](void* /*argument*/) { Touch<0>('a'); }, nullptr);
  Finalize();
  EXPECT_TRUE(Ran("as"));
}

TEST(ThreadLocals, AModuleAtTheTasksAddressIsApart) {
  Restart();
  Touch<0>('a');
  AddStatic("m", running);
  Finalize(running);
  EXPECT_TRUE(Ran("m"));
  AddStatic("n", running);
  FinalizeThreadLocals();
  EXPECT_TRUE(Ran("a"));
  Finalize();
  EXPECT_TRUE(Ran("n"));
}

FAULT_TEST(ThreadLocals, AFullPool, tenure::Fault::kAtexitPoolFull) {
  Restart();
  for (int i = 0; i < 8; ++i) AddStatic("s");
  Touch<0>('a');
}

}  // namespace
