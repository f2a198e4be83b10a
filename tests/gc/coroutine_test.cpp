// A coroutine's frame is not on the stack, and its expressions end in any order. C++20.

#include <coroutine>
#include <utility>

#include "fixture.hpp"

namespace gc_test::coroutine_test {
namespace {

// Starts at once, and owns its frame.
class Task {
 public:
  struct promise_type {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }
  void Resume() const { handle_.resume(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

struct Sensor : Counted {
  struct Reading : std::suspend_always {
    int await_resume() const { return ++sensor->value; }
    Sensor* sensor;
  };

  explicit Sensor(int initial) : value(initial) {}
  Reading Read() { return {{}, this}; }
  void Add() { value += Allocating(1); }

  int value;
};

Pointer<Sensor> sensor;

void Renew(int value) {
  InOwnFrame([value] { sensor = Make<Sensor>(value); });
}

[[gnu::noinline]] Task ReadInto(int& result) { result = co_await sensor->Read(); }

// Leaves the suspended expression as all that reaches a new Sensor.
void StartReading(Task& task, int value, int& result) {
  Renew(value);
  InOwnFrame([&] { task = ReadInto(result); });
  sensor = nullptr;
}

HEAP_TEST(Coroutine, AnArrowKeepsItsObjectAliveAndInPlaceAcrossASuspension) {
  Task task;
  int result = 0;
  StartReading(task, 6, result);
  InOwnFrame(Shake);
  EXPECT_EQ(Counted::alive, 1);
  task.Resume();
  EXPECT_EQ(result, 7);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Coroutine, ArrowsMayEndInAnyOrder) {
  static constexpr int kOrders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  for (const auto& order : kOrders) {
    Task tasks[3];
    int results[3] = {};
    for (int i = 0; i < 3; ++i) StartReading(tasks[i], 10 * i, results[i]);
    std::size_t waiting = 3;
    for (const int i : order) {
      EXPECT_EQ(Survivors(), waiting--);
      tasks[i].Resume();
      EXPECT_EQ(results[i], 10 * i + 1);
      EXPECT_TRUE(GC::Verify());
    }
    EXPECT_EQ(Survivors(), 0U);
  }
}

// As a driver starts and resumes its waiters: each arrow outlasts one that began before it.
HEAP_TEST(Coroutine, MayBeStartedAndResumedInsideMethodsAndConstructors) {
  struct Driver : Counted {
    Driver(Task& task, int& result) { StartReading(task, 1, result); }
    std::size_t Complete(const Task& task, Pointer<Driver>& last) {
      last = nullptr;
      task.Resume();
      return Survivors();
    }
  };
  Task task;
  int result = 0;
  Pointer<Driver> driver = Make<Driver>(task, result);
  EXPECT_EQ(Survivors(), 2U);
  EXPECT_EQ(driver->Complete(task, driver), 1U);
  EXPECT_EQ(result, 2);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Coroutine, DestroyingASuspendedOneReleasesItsObject) {
  Task tasks[2];
  int results[2] = {};
  for (int i = 0; i < 2; ++i) StartReading(tasks[i], i, results[i]);
  tasks[0] = Task();
  EXPECT_EQ(Survivors(), 1U);
  tasks[1].Resume();
  EXPECT_EQ(results[1], 2);
}

OWN_HEAP_TEST(Coroutine, ASuspendedOneMayOutliveTheHeap) {
  Task task;
  int result = 0;
  for (int life = 0; life < 2; ++life) {
    const auto heap = NewHeap();
    for (int i = 0; i < 20; ++i) Make<Sensor>(i);
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_TRUE(GC::Verify());
    StartReading(task, 0, result);
  }
  EXPECT_EQ(Counted::alive, 0);
}

// The stack scan cannot see a coroutine's raw locals. These are the spellings that are safe there.

[[gnu::noinline]] Task CountThroughArrow() {
  for (int i = 0; i < 10; ++i) sensor->Add();
  co_return;
}

[[gnu::noinline]] Task CountThroughAPointerLocal() {
  const Pointer<Sensor> local = sensor;
  co_await std::suspend_always();
  for (int i = 0; i < 10; ++i) local->Add();
}

[[gnu::noinline]] Task CountThroughAPinnedReference() {
  const Pin pin(sensor);
  Sensor& counter = *sensor;
  for (int i = 0; i < 10; ++i) {
    counter.value += Allocating(1);
    if (i == 4) co_await std::suspend_always();
  }
}

HEAP_TEST(Coroutine, MayAllocateThroughAnArrow) {
  Renew(0);
  CountThroughArrow();
  EXPECT_EQ(sensor->value, 10);
}

HEAP_TEST(Coroutine, MayKeepAPointerOrAPinnedReferenceInItsFrame) {
  for (Task (*const count)() : {CountThroughAPointerLocal, CountThroughAPinnedReference}) {
    Renew(0);
    Task task;
    InOwnFrame([&] { task = count(); });
    InOwnFrame(Shake);
    task.Resume();
    EXPECT_EQ(sensor->value, 10);
  }
}

}  // namespace
}  // namespace gc_test::coroutine_test
