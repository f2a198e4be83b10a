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

// The model of one Item that has not been destroyed.
struct Record {
  const Item* address;  // Null while the id is free, and out of date once the item may move.
  int users;            // Frames that keep it alive and in place.
  int loops;            // While any runs, the links stay as they are.
  bool reached;
  Id links[kLinks];
  std::size_t link_count;
};

// Only the task that has the heap touches this.
struct Model {
  Record records[kIds];
  Id roots[kRoots], mail, captured;
  std::size_t made, destroyed, moved;
  std::size_t overtaken;  // Blocks during which another task took a step.
  std::size_t orphans;    // Items that only a blocked task kept through a full collection.
  std::size_t steps;
} model;

Pointer<Item> roots[kRoots];
Token<Item> mail;
Function<void(Task&)> callback;
WeakPointer<Item> captured;  // What the callback holds.

class Task {
 public:
  explicit Task(std::uint32_t seed) : random_(seed) {}

  std::uint32_t Below(std::uint32_t bound) { return (random_.Next() >> 4) % bound; }
  void Step();

  // Gives up the heap in one of the ways that there are.
  void Block() {
    const std::size_t steps = model.steps;
    const bool long_enough = Below(2) == 0;
    const std::uint32_t way = Below(4);
    if (way == 0) {
      RunWithHeap([&] { RunWithoutHeap([&] { Pause(long_enough); }); });
    } else if (way == 1 && depth_ < kDeepest) {
      ++depth_;
      RunWithoutHeap([&] {
        RunWithHeap([&] { Step(); });
        Pause(long_enough);
      });
      --depth_;
      return;
    } else {
      RunWithoutHeap([&] { Pause(long_enough); });
    }
    if (model.steps != steps) ++model.overtaken;
  }

 private:
  void Act(std::uint32_t root);

  test::Random random_;
  int depth_ = 0;
};

// It has the same links in each kind of container.
class Item {
 public:
  Item(Id id, Task& task) : id_(id) {
    record().address = this;
    ++model.made;
    Use([&] {
      Link(task.Below(kRoots));
      task.Block();
      Link(task.Below(kRoots));
    });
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
    Use([&] {
      task.Block();
      task.Below(3) == 0 ? Unlink() : Link(task.Below(kRoots));
    });
  }

  void BlockInALoop(Task& task) {
    ++record().loops;
    Use([&] {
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
  void Use(F f) {
    const Id id = id_;
    ++record().users;
    f();
    CHECK(id_ == id);
    CHECK(record().address == this);
    --record().users;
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

void Task::Act(std::uint32_t root) {
  const std::uint32_t action = Below(16);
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
  Compare();
  Act(Below(kRoots));
  Compare();
}

}  // namespace

void Run(std::uint32_t seed, int steps) {
  Task task(seed);
  while (steps > 0) {
    RunWithHeap([&] {
      do {
        task.Step();
      } while (--steps > 0 && task.Below(4) != 0);
    });
  }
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
    CHECK(model.moved > 0);
    CHECK(model.orphans > 0);
    model = {};
  });
}

}  // namespace task_program
