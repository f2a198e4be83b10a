#include "task_program.hpp"

#include <cstddef>
#include <utility>

#include "tenure/containers.hpp"
#include "tenure/gc.hpp"
#include "test.hpp"

#define CHECK(condition) ((condition) ? void() : Disagree(#condition))

namespace task_program {
namespace {

using namespace tenure;

using Id = std::uint8_t;  // Zero is null.
constexpr std::uint32_t kIds = 24;
constexpr std::uint32_t kRoots = 4;
constexpr std::uint32_t kLinks = 3;
constexpr int kDeepest = 2;  // Steps within blocked steps.

class Item;
class Task;

// An address in a form that does not hold its item in place.
class Address {
 public:
  Address(const Item* item = nullptr) : negated_(0 - reinterpret_cast<std::uintptr_t>(item)) {}
  operator const Item*() const { return reinterpret_cast<const Item*>(0 - negated_); }

 private:
  std::uintptr_t negated_;
};

// The model of one Item that has not been destroyed.
struct Record {
  Address address;  // Null while the id is free, and out of date once the item may move.
  int users;        // Frames that keep it alive and in place.
  int loops;        // While any runs, the links stay as they are.
  bool reached;
  Id links[kLinks];
  std::size_t link_count;
};

// Only the task that has the heap touches this.
struct Model {
  Record records[kIds];
  Id roots[kRoots], mail, captured;
  std::size_t made, destroyed, moved;
  std::size_t overtaken;  // Blocks during which another task had the heap.
  std::size_t orphans;    // Items that only a blocked task kept through a full collection.
  std::size_t preempted;  // Allocations in a preemptible turn that let another task in.
  std::size_t steps;
  const Task* running;  // The last that was seen to have the heap.
  Task* seats[kSeats];
} model;

Pointer<Item> roots[kRoots];
Token<Item> mail;
Function<void(Task&)> callback;
WeakPointer<Item> captured;  // What the callback holds.

class Task {
 public:
  Task(int seat, std::uint32_t seed, void (*delete_self)())
      : seat_(seat), random_(seed), delete_self_(delete_self) {}

  std::uint32_t Below(std::uint32_t bound) { return (random_.Next() >> 4) % bound; }
  void Step();
  void WorkAlone();

  // Gives up the heap in one of the ways that there are.
  void Block() {
    const bool long_enough = Below(2) == 0;
    const std::uint32_t way = Below(4);
    if (way == 0) {
      RunWithHeap([&] { RunWithoutHeap([&] { Pause(long_enough); }); });
    } else if (way == 1 && depth_ < kDeepest) {
      ++depth_;
      RunWithoutHeap([&] {
        RunWithHeap(Preemptible{}, [&] {
          if (Below(2) == 0) WorkAlone();
          RunWithHeap([&] { Step(); });
        });
        Pause(long_enough);
      });
      --depth_;
      model.running = this;
      return;
    } else {
      RunWithoutHeap([&] { Pause(long_enough); });
    }
    if (model.running != this) ++model.overtaken;
    model.running = this;
  }

  // Its share of each record, which goes if the task is deleted.
  struct Share {
    int users, loops;
    bool is_building;
  } shares[kIds] = {};
  Token<int> token;  // From `WorkAlone`.

 private:
  void Act(std::uint32_t root);

  // In a preemptible turn, after an allocation.
  void NoteAllocation() {
    if (std::exchange(model.running, this) != this) ++model.preempted;
  }

  int seat_;
  test::Random random_;
  void (*delete_self_)();
  int depth_ = 0;
};

// It has the same links in each kind of container.
class Item {
 public:
  Item(Id id, Task& task) : id_(id) {
    record().address = this;
    ++model.made;
    task.shares[id].is_building = true;
    Use(task, [&] {
      Link(task.Below(kRoots));
      task.Block();
      Link(task.Below(kRoots));
    });
    task.shares[id].is_building = false;
  }
  Item(const Item&) = default;  // Or it would never move.

  ~Item() {
    CHECK(record().address != nullptr);
    CHECK(record().users == 0);
    record() = {};
    ++model.destroyed;
  }

  static Id IdOf(const Item* item) { return item != nullptr ? item->id_ : Id{0}; }

  void BlockAndChange(Task& task) {
    Use(task, [&] {
      task.Block();
      task.Below(3) == 0 ? Unlink() : Link(task.Below(kRoots));
    });
  }

  void BlockInALoop(Task& task) {
    ++record().loops;
    ++task.shares[id_].loops;
    Use(task, [&] {
      switch (task.Below(4)) {
        case 0:
          return Loop(vector_, task, [](const Pointer<Item>& link) { return IdOf(link.get()); });
        case 1:
          return Loop(deque_, task, [](const Pointer<Item>& link) { return IdOf(link.get()); });
        case 2:
          return Loop(table_, task, [](const auto& entry) { return IdOf(entry.second.get()); });
        default:
          return Loop(text_, task, [](const char& id) { return static_cast<Id>(id); });
      }
    });
    --record().loops;
    --task.shares[id_].loops;
  }

  void LoadLink(std::uint32_t root) const {
    if (vector_.empty()) return;
    model.roots[root] = record().links[0];
    roots[root] = vector_[0];
  }

  // Compares it, and all that it leads to, with the model.
  static void Reach(const Item* item, Id id) {
    CHECK(IdOf(item) == id);
    Record& record = model.records[id];
    if (id == 0 || std::exchange(record.reached, true)) return;
    CHECK(record.address != nullptr);
    if (std::exchange(record.address, item) != item) {
      CHECK(record.users == 0);
      ++model.moved;
    }
    CHECK(item->vector_.size() == record.link_count);
    for (std::size_t i = 0; i != record.link_count; ++i) {
      CHECK(item->deque_[i] == item->vector_[i]);
      CHECK(item->table_.at(i) == item->vector_[i]);
      Reach(item->vector_[i].get(), record.links[i]);
    }
  }

 private:
  Record& record() const { return model.records[id_]; }

  template <typename F>
  void Use(Task& task, F f) {
    const Id id = id_;
    ++record().users;
    ++task.shares[id_].users;
    f();
    CHECK(id_ == id);
    CHECK(record().address == this);
    --record().users;
    --task.shares[id_].users;
  }

  // A table has an order of its own, so the elements are compared by their sum.
  template <typename Container, typename GetId>
  void Loop(const Container& container, Task& task, GetId get_id) {
    int sum = 0;
    for (const auto& element : container) {
      task.Block();
      sum += get_id(element);
    }
    for (std::size_t i = 0; i != record().link_count; ++i) sum -= record().links[i];
    CHECK(sum == 0);
  }

  void Link(std::uint32_t root) {
    if (record().loops != 0 || record().link_count == kLinks) return;
    table_[vector_.size()] = roots[root];
    vector_.push_back(roots[root]);
    deque_.push_back(roots[root]);
    text_ += static_cast<char>(model.roots[root]);
    record().links[record().link_count++] = model.roots[root];
  }

  void Unlink() {
    if (record().loops != 0 || record().link_count == 0) return;
    vector_.pop_back();
    table_.erase(vector_.size());
    deque_.pop_back();
    text_.pop_back();
    --record().link_count;
  }

  Id id_;
  Vector<Pointer<Item>> vector_;
  Deque<Pointer<Item>> deque_;
  HashMap<std::size_t, Pointer<Item>> table_;
  String text_;
};

// Gives how many items only frames keep alive.
std::size_t Compare() {
  CHECK(GC::Verify());
  for (Record& record : model.records) record.reached = false;
  for (std::uint32_t i = 0; i != kRoots; ++i) Item::Reach(roots[i].get(), model.roots[i]);
  Item::Reach(mail.Get().get(), model.mail);
  Item::Reach(captured.Lock().get(), model.captured);
  std::size_t orphans = 0;
  for (Id id = 1; id != kIds; ++id) {
    const Record& record = model.records[id];
    if (record.users == 0 || record.reached) continue;
    ++orphans;
    Item::Reach(record.address, id);
  }
  return orphans;
}

void CollectExactly() {
  GC::Collect();
  model.orphans += Compare();
  for (const Record& record : model.records) CHECK(record.reached == (record.address != nullptr));
}

void MakeItem(std::uint32_t root, Task& task) {
  Id id = 1;
  while (id != kIds && model.records[id].address != nullptr) ++id;
  if (id == kIds) return CollectExactly();
  roots[root] = Make<Item>(id, task);
  model.roots[root] = id;
}

// What one task has posted, any may take.
void SwapWithMail(std::uint32_t root) {
  roots[root] = std::exchange(mail, MakeToken(roots[root])).Take();
  std::swap(model.roots[root], model.mail);
}

// A call that blocks must keep its closure, though another task replaces the callback.
void SetCallback(std::uint32_t root) {
  callback = [item = roots[root], id = model.roots[root]](Task& task) {
    if (item) item->BlockAndChange(task);
    CHECK(Item::IdOf(item.get()) == id);
  };
  captured = roots[root];
  model.captured = model.roots[root];
}

// Its objects are not in the model, and the table of tokens is all that it shares.
void Task::WorkAlone() {
  model.running = model.seats[seat_] = this;
  String text;
  Vector<Pointer<int>> numbers;
  HashMap<int, int> squares;
  const int count = static_cast<int>(1 + Below(3));
  for (int i = 0; i != count; ++i) {
    if (Below(2) == 0) Pause(true);  // With the heap, so that the others wait for it.
    numbers.push_back(Make<int>(i));
    NoteAllocation();
    text += "a line of text, long enough ";
    squares[i] = i * i;
    std::exchange(token, MakeToken(numbers.back())).Take();
    NoteAllocation();
  }
  CHECK(std::exchange(token, nullptr).Take() == numbers.back());
  CHECK(text.size() == 28 * numbers.size() && text.rfind("a line") == text.size() - 28);
  for (int i = 0; i != count; ++i) {
    CHECK(*numbers[static_cast<std::size_t>(i)] == i && squares.at(i) == i * i);
  }
}

void Task::Act(std::uint32_t root) {
  if (delete_self_ != nullptr && Below(24) == 0) {
    Forget(seat_);
    delete_self_();
  }
  const std::uint32_t action = Below(17);
  if (action == 16) {
    const std::size_t preempted = model.preempted;
    RunWithHeap(Preemptible{}, [&] { WorkAlone(); });
    return CHECK(model.preempted == preempted);  // The plain turn around it keeps the others out.
  }
  if (action < 3) return MakeItem(root, *this);
  if (action < 5) return CollectExactly();
  if (action == 5) return GC::Collect(0);
  if (action == 6) return static_cast<void>(GC::Step());
  if (action == 7) return SwapWithMail(root);
  if (action == 8) return SetCallback(root);
  if (action == 9) return callback ? callback(*this) : Pause(false);
  if (!roots[root]) return Pause(true);  // With the heap, so that the others wait for it.
  if (action == 10) return roots[root]->LoadLink(Below(kRoots));
  if (action < 13) return roots[root]->BlockAndChange(*this);
  if (action < 15) return roots[root]->BlockInALoop(*this);
  roots[root] = nullptr;
  model.roots[root] = 0;
}

void Task::Step() {
  ++model.steps;
  model.running = model.seats[seat_] = this;
  Compare();
  Act(Below(kRoots));
  CHECK(model.running == this);
  Compare();
}

}  // namespace

void Run(int seat, std::uint32_t seed, int steps, void (*delete_self)()) {
  Task task(seat, seed, delete_self);
  const auto take_steps = [&] {
    do {
      task.Step();
    } while (--steps > 0 && task.Below(4) != 0);
  };
  while (steps > 0) {
    if (task.Below(2) == 0) {
      RunWithHeap(take_steps);
      continue;
    }
    RunWithHeap(Preemptible{}, [&] {
      task.WorkAlone();
      RunWithHeap(take_steps);
      task.WorkAlone();
    });
  }
  RunWithHeap([seat] { Forget(seat); });
}

// An item that it was building is freed without its destructor.
void Forget(int seat) {
  const Task* const task = std::exchange(model.seats[seat], nullptr);
  if (task == nullptr) return;
  task->token.Take();
  for (Id id = 1; id != kIds; ++id) {
    model.records[id].users -= task->shares[id].users;
    model.records[id].loops -= task->shares[id].loops;
    if (!task->shares[id].is_building) continue;
    model.records[id] = {};
    --model.made;
  }
}

bool HasSeenRareEvents() {
  return RunWithHeap([] {
    const std::size_t quota = (model.steps + 64) / 16;  // The tasks go on until they are deleted.
    return model.made > quota && model.overtaken > quota && model.preempted > quota / 2 &&
           model.moved > 0 && model.orphans > 0;
  });
}

void Finish() {
  RunWithHeap([] {
    for (Pointer<Item>& root : roots) root = nullptr;
    std::exchange(mail, nullptr).Take();
    callback = nullptr;
    GC::Collect();
    CHECK(GC::GetStats().objects == 0);
    CHECK(model.destroyed == model.made);
    CHECK(model.made > model.steps / 16);
    CHECK(model.overtaken > model.steps / 16);
    CHECK(model.preempted > model.steps / 32);
    CHECK(model.moved > 0);
    CHECK(model.orphans > 0);
    model = {};
  });
}

}  // namespace task_program
