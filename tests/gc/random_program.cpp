#include "random_program.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "heap_kind.hpp"
#include "tenure/gc.hpp"

#define CHECK(condition) ((condition) ? void() : Disagree(#condition))

namespace random_program {
namespace {

using tenure::GC;
using tenure::Pointer;

using Id = std::uint8_t;  // Zero is null.
constexpr std::size_t kIds = 160;
constexpr std::size_t kRoots = 24;
constexpr std::size_t kPins = 3;
constexpr std::size_t kWeakRoots = 4;
constexpr std::size_t kRawPointers = 3;  // In static data, and as many in malloc memory.
constexpr std::size_t kLargestFan = 48;
constexpr std::size_t kDeepestCall = 3;
constexpr int kMostSteps = 100'000;

// An address that the model keeps is disguised, or it would hold its object in place.
enum class Place : std::uintptr_t {};
Place PlaceOf(const void* address) {
  return Place{address != nullptr ? ~reinterpret_cast<std::uintptr_t>(address) : 0};
}

// The model of one Item that has not been destroyed.
struct Record {
  std::size_t size;  // Zero while the id is free.
  Place place, aligned_bytes;
  bool stays, reached;
  bool found_dead;   // A WeakPointer to it has read null.
  bool was_cut;      // It referred to an object that was destroyed first.
  bool was_revived;  // So WeakPointers to it may have been cleared.
  Id next, maybe, weak, raw, fan[kLargestFan];
  std::size_t fan_size, byte_count;
};

struct Model {
  Record records[kIds];
  Id roots[kRoots], pins[kPins], weak_roots[kWeakRoots], raw[2 * kRawPointers];
  Id in_use[kDeepestCall];  // By a method or a constructor that is running.
  Id revived;               // Stored by a destructor.
  std::size_t note_bytes;   // Allocated and stored by one.
  Coverage coverage;
} model;

// Searches the model alone, so it works while the heap is collecting.
bool IsReachable(Id wanted) {
  bool seen[kIds] = {true};
  Id waiting[kIds];
  std::size_t count = 0;
  const auto reach = [&](Id id) {
    if (!std::exchange(seen[id], true)) waiting[count++] = id;
  };
  for (const Id id : model.roots) reach(id);
  for (const Id id : model.pins) reach(id);
  for (const Id id : model.in_use) reach(id);
  reach(model.revived);
  while (count != 0) {
    const Record& record = model.records[waiting[--count]];
    reach(record.next);
    reach(record.maybe);
    for (std::size_t i = 0; i != record.fan_size; ++i) reach(record.fan[i]);
  }
  return seen[wanted];
}

class Program;

struct Item {
  explicit Item(Id item_id) : id(item_id) {}
  Item(const Item&) = default;
  ~Item();

  void Host(Program& program);

  Id id;
  Pointer<Item> next;
  std::optional<Pointer<Item>> maybe;
  tenure::WeakPointer<Item> weak;
  Pointer<Pointer<Item>[]> fan;
  Pointer<std::uint8_t[]> bytes;
  const Item* raw = nullptr;
};

const Item* raw_globals[kRawPointers];

// What destructors store in. It is null once the program is ending.
struct Estate {
  Pointer<Item> revived;
  Pointer<std::uint8_t[]> note;
}* estate = nullptr;

Id IdOf(const Item* item) { return item != nullptr ? item->id : Id{0}; }

// `locked` is what a WeakPointer to `id` gave. It may be null before the object is destroyed.
void CompareWeak(const Item* locked, Id id) {
  Record& target = model.records[id];
  if (locked == nullptr && target.was_revived) return;
  if (locked != nullptr) {
    CHECK(locked->id == id);
    CHECK(!target.found_dead);
  } else if (id != 0 && !std::exchange(target.found_dead, true)) {
    CHECK(!IsReachable(id));
  }
}

// Calls `visit(target, its model)` on each Pointer that is left of a dead item's. Gives false if
// any has been cut, which only a Pointer to another dead item may be.
template <typename Visit>
bool ForEachTarget(const Item& item, Visit visit) {
  const Record& record = model.records[item.id];
  bool is_whole = !record.was_cut;
  const auto look = [&](const Item* target, Id id) {
    if (target != nullptr) {
      CHECK(id != 0 && target->id == id && model.records[id].size != 0);
      visit(*target);
    } else if (id != 0) {
      CHECK(!IsReachable(id));
      is_whole = false;
    }
  };
  look(item.next.get(), record.next);
  look(item.maybe ? item.maybe->get() : nullptr, record.maybe);
  if (item.fan.size() != record.fan_size) return false;
  for (std::size_t i = 0; i != record.fan_size; ++i) look(item.fan[i].get(), record.fan[i]);
  return is_whole;
}

// Stores `item` in a root, unless it reaches one that has been cut.
void TryToRevive(const Pointer<Item>& item) {
  static bool seen[kIds];
  static const Item* waiting[kIds];
  std::size_t count = 0;
  bool is_whole = true;
  const auto reach = [&](const Item& target) {
    if (!std::exchange(seen[target.id], true)) waiting[count++] = &target;
  };
  for (reach(*item); count != 0;) {
    if (!ForEachTarget(*std::exchange(waiting[--count], nullptr), reach)) is_whole = false;
  }
  for (std::size_t id = 0; id != kIds; ++id) {
    if (!std::exchange(seen[id], false) || !is_whole) continue;
    model.records[id].was_revived = true;
    model.records[id].found_dead = false;
  }
  if (!is_whole) return;
  if (!IsReachable(item->id)) ++model.coverage.revived;
  estate->revived = item;
  model.revived = item->id;
}

Item::~Item() {
  CHECK(model.records[id].size != 0);
  CHECK(!IsReachable(id));
  ForEachTarget(*this, [](const Item& /*target*/) { ++model.coverage.seen_by_destructors; });
  CHECK(bytes.size() == model.records[id].byte_count);
  CompareWeak(weak.Lock().get(), model.records[id].weak);
  if (estate != nullptr && model.coverage.destroyed % 3 == 0) {
    Pointer<std::uint8_t[]> note = tenure::TryMakeArray<std::uint8_t>(id);
    if (id % 2 == 0) {
      model.note_bytes = note.size();
      estate->note = std::move(note);
    }
    if (next && model.revived == 0) TryToRevive(next);
  }

  for (Record& record : model.records) {
    const auto forget_strong = [&](Id& strong) {
      if (strong != id) return;
      strong = 0;
      record.was_cut = true;
    };
    forget_strong(record.next);
    forget_strong(record.maybe);
    for (std::size_t i = 0; i != record.fan_size; ++i) forget_strong(record.fan[i]);
  }
  model.records[id] = {};
  ++model.coverage.destroyed;
  const auto forget = [this](Id& weak_id) {
    if (weak_id != id) return;
    weak_id = 0;
    ++model.coverage.weak_cleared;
  };
  for (Record& record : model.records) forget(record.weak);
  for (Id& weak_id : model.weak_roots) forget(weak_id);

  // The raw pointers themselves are left to dangle.
  for (Record& record : model.records) record.raw = record.raw != id ? record.raw : Id{0};
  for (Id& raw_id : model.raw) raw_id = raw_id != id ? raw_id : Id{0};
}

template <std::size_t kBytes>
struct Filler {
  char filler[kBytes] = {};
};

// A Pointer<Item> to one of these points into its middle.
template <std::size_t kBytes>
struct Padded : Filler<kBytes>, Item {
  using Item::Item;
};

struct Fixed : Item, tenure::Immovable {
  using Item::Item;
};

struct SelfAware : Item {
  using Item::Item;
  const void* self = this;
};

struct alignas(32) Overaligned : Item {
  using Item::Item;
};

// The program goes on inside its constructor.
struct SlowToBuild : Item {
  SlowToBuild(Id item_id, Program& program);
};

class Program {
 public:
  Program(Choices& choices, Setting setting) : choices_(choices), setting_(setting) {
    estate = &estate_;
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { estate = nullptr; }

  // Comparing files the slots that were registered last, and locks every WeakPointer. A real-time
  // heap must also get by without that help.
  void Advance() {
    Operate();
    if (setting_.real_time && choices_.Below(2) == 0) TakeSteps();
    if (!setting_.real_time || choices_.Below(4) == 0) Compare();
  }

  // Goes on for a while with `item` in use, and perhaps with no Pointer to it.
  void AdvanceInside(Item& item) {
    model.in_use[depth_] = item.id;
    model.records[item.id].place = PlaceOf(in_use_[depth_++] = &item);
    for (std::uint32_t count = choices_.Below(8); count != 0; --count) Advance();
    if (choices_.Below(4) == 0) {
      const std::size_t root = AnyRoot();
      roots_[root] = &item;
      model.roots[root] = item.id;
    }
    Compare();
    in_use_[--depth_] = nullptr;
    model.in_use[depth_] = 0;
  }

 private:
  void Operate() {
    switch (choices_.Below(30)) {
      case 0:
        return Unpin();
      case 1:
        return PinRoot();
      case 2:
        return SetWeak();
      case 3:
        return LockWeak();
      case 4:
        return ReplaceFan();
      case 5:
        return ReplaceBytes();
      case 6:
        return MoveRoot();
      case 7:
        return Collect();
      case 8:
        return MakeWithoutCollecting();
      case 9:
      case 10:
      case 11:
        return Load();
      case 12:
      case 13:
      case 14:
      case 15:
      case 16:
        return Store();
      case 17:
        return CopyWeak();
      case 18:
        return CallMethod();
      case 19:
        return choices_.Below(4) == 0 ? Idle() : Load();
      case 20:
        return choices_.Below(4) == 0 ? ScatterRoots() : Store();
      case 21:
        return SetRaw();
      case 22:
        return TakeRevived();
      default:
        return MakeItem();
    }
  }

  // Walks the heap and the model together.
  void Compare() {
    CHECK(GC::Verify());
    for (Record& record : model.records) record.reached = false;
    waiting_count_ = 0;
    for (std::size_t i = 0; i != kRoots; ++i) Reach(roots_[i].get(), model.roots[i]);
    for (std::size_t i = 0; i != kPins; ++i) Reach(pins_[i].get(), model.pins[i]);
    Reach(estate_.revived.get(), model.revived);
    CHECK(estate_.note.size() == model.note_bytes);
    for (std::size_t i = 0; i != depth_; ++i) Reach(in_use_[i], model.in_use[i]);
    for (std::size_t i = 0; i != kWeakRoots; ++i) Lock(weak_roots_[i], model.weak_roots[i]);
    while (waiting_count_ != 0) CompareFields(*std::exchange(waiting_[--waiting_count_], nullptr));
    for (std::size_t i = 0; i != 2 * kRawPointers; ++i) CompareRaw(RawPointer(i), model.raw[i]);
  }

  // Call it once the places are up to date. The target may be garbage that is not yet destroyed.
  static void CompareRaw(const Item* raw, Id id) {
    if (id == 0) return;
    CHECK(raw->id == id);
    CHECK(!model.records[id].reached || PlaceOf(raw) == model.records[id].place);
    ++model.coverage.raw_checked;
  }

  const Item*& RawPointer(std::size_t index) {
    return index < kRawPointers ? raw_globals[index] : raw_in_malloc_[index - kRawPointers];
  }

  // Only a real-time heap leaves time between finding an object dead and destroying it.
  Pointer<Item> Lock(const tenure::WeakPointer<Item>& weak, Id id) const {
    Pointer<Item> locked = weak.Lock();
    CompareWeak(locked.get(), id);
    if (!setting_.real_time && !model.records[id].was_revived) CHECK(IdOf(locked.get()) == id);
    return locked;
  }

  static std::uint8_t ByteFor(Id id, std::size_t i) {
    return static_cast<std::uint8_t>(id + 7 * i);
  }

  void Reach(const Item* item, Id id) {
    CHECK(IdOf(item) == id);
    Record& record = model.records[id];
    if (id == 0 || std::exchange(record.reached, true)) return;
    CHECK(record.size != 0);
    CHECK(!record.found_dead);
    if (std::exchange(record.place, PlaceOf(item)) != PlaceOf(item)) {
      CHECK(!record.stays);
      for (const Id pinned : model.pins) CHECK(pinned != id);
      for (const Id used : model.in_use) CHECK(used != id);
      for (const Record& other : model.records) CHECK(other.raw != id);
      ++model.coverage.moved;
    }
    waiting_[waiting_count_++] = item;
  }

  void CompareFields(const Item& item) {
    const Record& record = model.records[item.id];
    Reach(item.next.get(), record.next);
    Reach(item.maybe ? item.maybe->get() : nullptr, record.maybe);
    Lock(item.weak, record.weak);
    if (record.raw != 0) CHECK(item.raw->id == record.raw);
    CHECK(item.fan.size() == record.fan_size);
    CHECK(item.bytes.size() == record.byte_count);
    if (record.aligned_bytes != Place{}) CHECK(PlaceOf(item.bytes.data()) == record.aligned_bytes);
    for (std::size_t i = 0; i != record.fan_size; ++i) Reach(item.fan[i].get(), record.fan[i]);
    for (std::size_t i = 0; i < record.byte_count; i += 5)
      CHECK(item.bytes[i] == ByteFor(item.id, i));
  }

  std::size_t AnyRoot() { return choices_.Below(kRoots); }

  template <typename T, typename... More>
  Pointer<Item> TryMake(Id id, bool stays, More&... more) {
    Pointer<Item> item = tenure::TryMake<T>(id, more...);
    if (item) {
      model.records[id].size = sizeof(T);
      model.records[id].place = PlaceOf(item.get());
      model.records[id].stays = stays;
    }
    ++(item ? model.coverage.made : model.coverage.refused);
    return item;
  }

  Pointer<Item> TryMakeAny(Id id) {
    switch (choices_.Below(16)) {
      case 0:
        return TryMake<Fixed>(id, true);
      case 1:
        return TryMake<SelfAware>(id, true);
      case 2:
        if (choices_.Below(4) != 0) return TryMake<Padded<600>>(id, false);
        if (choices_.Below(4) != 0) return TryMake<Padded<2600>>(id, false);
        return TryMake<Padded<2200 * sizeof(void*)>>(id, false);  // A step marks a piece of it.
      case 3:
      case 4:
        return TryMake<Padded<12>>(id, false);
      case 5:
        return TryMake<Overaligned>(id, true);
      case 6:
        if (depth_ == kDeepestCall || !may_collect_) break;
        return TryMake<SlowToBuild>(id, false, *this);
      default:
        break;
    }
    return TryMake<Item>(id, false);
  }

  // The new item takes a root's place, and half the time leads to what was there.
  void MakeItem() {
    Id id = 1;
    while (id != kIds && model.records[id].size != 0) ++id;
    if (id == kIds) return MoveRoot();
    Pointer<Item> item = TryMakeAny(id);
    const std::size_t root = AnyRoot();
    if (item && choices_.Below(2) == 0) {
      item->next = roots_[root];
      model.records[id].next = model.roots[root];
    }
    model.roots[root] = IdOf(item.get());
    roots_[root] = std::move(item);
  }

  void MakeWithoutCollecting() {
    Compare();
    const Coverage before = model.coverage;
    const tenure::NoCollectScope scope;
    may_collect_ = false;
    MakeItem();
    may_collect_ = true;
    CHECK(!GC::Step());
    Compare();
    CHECK(model.coverage.destroyed == before.destroyed);
    CHECK(model.coverage.moved == before.moved);
  }

  void TakeRevived() {
    const std::size_t root = AnyRoot();
    roots_[root] = std::move(estate_.revived);
    model.roots[root] = std::exchange(model.revived, Id{0});
  }

  void MoveRoot() {
    const std::size_t from = AnyRoot();
    const std::size_t to = AnyRoot();
    roots_[to] = std::move(roots_[from]);
    model.roots[to] = std::exchange(model.roots[from], Id{0});
  }

  // Calls `use(field, its model)` on some field of a root's item.
  template <typename Use>
  void WithField(Use use) {
    const Pointer<Item> item = roots_[AnyRoot()];
    if (!item) return;
    Record& record = model.records[item->id];
    const std::size_t field = choices_.Below(static_cast<std::uint32_t>(record.fan_size + 2));
    if (field < record.fan_size) return use(item->fan[field], record.fan[field]);
    if (field == record.fan_size) return use(item->next, record.next);
    auto& maybe = item->maybe;
    auto& held = maybe ? *maybe : maybe.emplace();
    use(held, record.maybe);
    if (!held) maybe.reset();
  }

  void Load() {
    WithField([this](const Pointer<Item>& field, Id id) {
      const std::size_t root = AnyRoot();
      roots_[root] = field;
      model.roots[root] = id;
    });
  }

  void Store() {
    WithField([this](Pointer<Item>& field, Id& id) {
      const std::size_t root = AnyRoot();
      if (choices_.Below(4) == 0) {
        field = roots_[root].get();
      } else {
        field = roots_[root];
      }
      id = model.roots[root];
    });
  }

  void ReplaceFan() {
    const Pointer<Item> item = roots_[AnyRoot()];
    if (!item) return;
    item->fan = tenure::TryMakeArray<Pointer<Item>>(choices_.Below(kLargestFan + 1));
    Record& record = model.records[item->id];
    record.fan_size = 0;
    for (Pointer<Item>& element : item->fan) {
      const std::size_t root = AnyRoot();
      element = roots_[root];
      record.fan[record.fan_size++] = model.roots[root];
    }
  }

  void ReplaceBytes() {
    const Pointer<Item> item = roots_[AnyRoot()];
    if (!item) return;
    const std::size_t count = choices_.Below(200) * (choices_.Below(4) == 0 ? 25 : 1);
    const std::size_t alignment = choices_.Below(6) == 0 ? std::size_t{4} << choices_.Below(6) : 0;
    item->bytes = alignment != 0 ? tenure::TryMakeAlignedArray<std::uint8_t>(count, alignment)
                                 : tenure::TryMakeArray<std::uint8_t>(count);
    const void* const aligned = alignment != 0 ? item->bytes.data() : nullptr;
    if (aligned != nullptr) CHECK(reinterpret_cast<std::uintptr_t>(aligned) % alignment == 0);
    if (!item->bytes) {
      const std::size_t padding = alignment != 0 ? 2 * alignment + 4 * sizeof(void*) : 0;
      CHECK(GC::GetStats().largest_free_bytes < count + padding || GC::GetFreeBytes() == 0);
      ++model.coverage.refused;
    }
    model.records[item->id].aligned_bytes = PlaceOf(aligned);
    model.records[item->id].byte_count = item->bytes.size();
    for (std::size_t i = 0; i < item->bytes.size(); i += 5) {
      CHECK(std::exchange(item->bytes[i], ByteFor(item->id, i)) == 0);
    }
  }

  void PinRoot() {
    const std::size_t pin = choices_.Below(kPins);
    const std::size_t root = AnyRoot();
    pins_[pin] = tenure::Pin(roots_[root]);
    model.pins[pin] = model.roots[root];
    Record& record = model.records[model.roots[root]];
    if (!record.stays) record.place = PlaceOf(pins_[pin].get());
  }

  // Stores a raw pointer in a global, in malloc memory or in a field.
  void SetRaw() {
    const std::size_t root = AnyRoot();
    const Item* const target = roots_[root].get();
    const std::size_t index = choices_.Below(4 * kRawPointers);
    Item* const parent = roots_[AnyRoot()].get();
    if (index < 2 * kRawPointers) {
      RawPointer(index) = target;
      model.raw[index] = model.roots[root];
    } else if (parent != nullptr) {
      parent->raw = target;
      model.records[parent->id].raw = model.roots[root];
    }
    Record& record = model.records[model.roots[root]];
    if (!record.stays) record.place = PlaceOf(target);
  }

  void Unpin() {
    const std::size_t pin = choices_.Below(kPins);
    pins_[pin].reset();
    model.pins[pin] = 0;
  }

  template <typename Use>
  void WithWeak(Use use) {
    const Pointer<Item> item = roots_[AnyRoot()];
    const std::size_t root = choices_.Below(2 * kWeakRoots);
    if (root < kWeakRoots) return use(weak_roots_[root], model.weak_roots[root]);
    if (item) use(item->weak, model.records[item->id].weak);
  }

  void SetWeak() {
    WithWeak([this](tenure::WeakPointer<Item>& weak, Id& id) {
      const std::size_t root = AnyRoot();
      weak = roots_[root];
      id = model.roots[root];
    });
  }

  void LockWeak() {
    WithWeak([this](const tenure::WeakPointer<Item>& weak, Id id) {
      const std::size_t root = AnyRoot();
      roots_[root] = Lock(weak, id);
      model.roots[root] = IdOf(roots_[root].get());
    });
  }

  void CopyWeak() {
    WithWeak([this](const tenure::WeakPointer<Item>& from, Id from_id) {
      WithWeak([&](tenure::WeakPointer<Item>& to, Id& to_id) {
        to = from;
        to_id = from_id;
      });
    });
  }

  void CallMethod() {
    const Pointer<Item>& root = roots_[AnyRoot()];
    if (root && depth_ != kDeepestCall) root->Host(*this);
  }

  // More roots than the table starts with room for.
  void ScatterRoots() {
    static struct {
      Pointer<Item> root;
      void* distance[32];
    } scattered[kRoots];
    if (!setting_.roots_may_grow || GC::GetStats().largest_free_bytes < 512 * sizeof(void*)) return;
    for (std::size_t i = 0; i != kRoots; ++i) scattered[i].root = std::move(roots_[i]);
    choices_.Below(2) == 0 ? GC::Collect(static_cast<int>(choices_.Below(2))) : TakeSteps();
    CHECK(GC::Verify());
    for (std::size_t i = 0; i != kRoots; ++i) roots_[i] = std::move(scattered[i].root);
  }

  bool Step() {
    const bool more = GC::Step();
    CHECK(GC::Verify());
    if (more) ++model.coverage.steps;
    return more;
  }

  void TakeSteps() {
    for (std::uint32_t count = 1 + choices_.Below(3); count != 0 && Step();) --count;
  }

  void FinishSteps() {
    for (int steps = 0; GC::Step(); ++steps) CHECK(steps < kMostSteps);
  }

  // Real-time steps may leave a little garbage, but a cycle that the program leaves alone may not.
  // A destructor that replaces the note does not leave its cycle alone.
  void Idle() {
    FinishSteps();
    for (bool is_due = setting_.real_time; is_due;) {
      const std::size_t destroyed = model.coverage.destroyed;
      gc_test::BeginIdleCycle() ? FinishSteps() : GC::Collect();
      is_due = model.coverage.destroyed != destroyed;
    }
    ExpectNoGarbage();
  }

  // On a real-time heap a collection ends the cycle that the steps began, so there it is rare.
  void Collect() {
    if (setting_.real_time && choices_.Below(4) != 0) return TakeSteps();
    if (choices_.Below(4) != 0) return GC::Collect(0);
    GC::Collect();
    ExpectNoGarbage();
  }

  void ExpectNoGarbage() {
    Compare();
    CHECK(GC::GetFreeBytes() == GC::GetStats().free_bytes);
    std::size_t bytes = model.note_bytes;
    for (const Record& record : model.records) {
      CHECK(record.reached == (record.size != 0));
      bytes += record.size + record.fan_size * sizeof(Pointer<Item>) + record.byte_count;
    }
    CHECK(GC::GetTotalBytesAllocated() == bytes);
  }

  Choices& choices_;
  Setting setting_;
  bool may_collect_ = true;
  Estate estate_;
  Pointer<Item> roots_[kRoots];
  tenure::Pin<Item> pins_[kPins];
  tenure::WeakPointer<Item> weak_roots_[kWeakRoots];
  const Item* waiting_[kIds] = {};
  std::size_t waiting_count_ = 0;
  const Item* in_use_[kDeepestCall] = {};
  std::size_t depth_ = 0;
  std::unique_ptr<const Item*[]> raw_in_malloc_ = std::make_unique<const Item*[]>(kRawPointers);
};

void Item::Host(Program& program) { program.AdvanceInside(*this); }

SlowToBuild::SlowToBuild(Id item_id, Program& program) : Item(item_id) {
  model.records[id].size = sizeof(SlowToBuild);
  Host(program);
}

}  // namespace

Coverage Run(Choices& choices, Setting setting) {
  model = {};
  for (Program program(choices, setting); choices.Remain();) program.Advance();
  for (Id& id : model.roots) id = 0;
  for (Id& id : model.pins) id = 0;
  model.revived = 0;
  GC::Collect();
  CHECK(model.coverage.destroyed == model.coverage.made);
  CHECK(GC::Verify());
  CHECK(GC::GetStats().used_bytes == 0);
  return model.coverage;
}

}  // namespace random_program
