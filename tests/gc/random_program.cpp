#include "random_program.hpp"

#include <optional>
#include <utility>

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
constexpr std::size_t kLargestFan = 48;

// The model of one Item that has not been destroyed.
struct Record {
  std::size_t size;  // Zero while the id is free.
  const void* address;
  bool stays, reached;
  Id next, maybe, weak, fan[kLargestFan];
  std::size_t fan_size, byte_count;
};

struct Model {
  Record records[kIds];
  Id roots[kRoots], pins[kPins], weak_roots[kWeakRoots];
  Coverage coverage;
} model;

struct Item {
  explicit Item(Id item_id) : id(item_id) {}
  Item(const Item&) = default;
  ~Item();

  Id id;
  Pointer<Item> next;
  std::optional<Pointer<Item>> maybe;
  tenure::WeakPointer<Item> weak;
  Pointer<Pointer<Item>[]> fan;
  Pointer<std::uint8_t[]> bytes;
};

Item::~Item() {
  CHECK(model.records[id].size != 0);
  CHECK(!next);
  CHECK(!(maybe && *maybe));
  CHECK(!fan);
  CHECK(!bytes);
  model.records[id] = {};
  ++model.coverage.destroyed;
  const auto forget = [this](Id& weak_id) {
    if (weak_id != id) return;
    weak_id = 0;
    ++model.coverage.weak_cleared;
  };
  for (Record& record : model.records) forget(record.weak);
  for (Id& weak_id : model.weak_roots) forget(weak_id);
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

class Program {
 public:
  explicit Program(Choices& choices) : choices_(choices) {}

  void Step() {
    switch (choices_.Below(24)) {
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
    for (std::size_t i = 0; i != kWeakRoots; ++i) {
      CHECK(IdOf(weak_roots_[i].Lock().get()) == model.weak_roots[i]);
    }
    while (waiting_count_ != 0) CompareFields(*std::exchange(waiting_[--waiting_count_], nullptr));
  }

 private:
  static Id IdOf(const Item* item) { return item != nullptr ? item->id : Id{0}; }
  static std::uint8_t ByteFor(Id id, std::size_t i) {
    return static_cast<std::uint8_t>(id + 7 * i);
  }

  void Reach(const Item* item, Id id) {
    CHECK(IdOf(item) == id);
    Record& record = model.records[id];
    if (id == 0 || std::exchange(record.reached, true)) return;
    CHECK(record.size != 0);
    if (std::exchange(record.address, item) != item) {
      CHECK(!record.stays);
      for (const Id pinned : model.pins) CHECK(pinned != id);
      ++model.coverage.moved;
    }
    waiting_[waiting_count_++] = item;
  }

  void CompareFields(const Item& item) {
    const Record& record = model.records[item.id];
    Reach(item.next.get(), record.next);
    Reach(item.maybe ? item.maybe->get() : nullptr, record.maybe);
    CHECK(IdOf(item.weak.Lock().get()) == record.weak);
    CHECK(item.fan.size() == record.fan_size);
    CHECK(item.bytes.size() == record.byte_count);
    for (std::size_t i = 0; i != record.fan_size; ++i) Reach(item.fan[i].get(), record.fan[i]);
    for (std::size_t i = 0; i < record.byte_count; i += 5)
      CHECK(item.bytes[i] == ByteFor(item.id, i));
  }

  std::size_t AnyRoot() { return choices_.Below(kRoots); }

  template <typename T>
  Pointer<Item> TryMake(Id id, bool stays) {
    Pointer<Item> item = tenure::TryMake<T>(id);
    if (item) {
      model.records[id].size = sizeof(T);
      model.records[id].address = item.get();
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
        return TryMake<Padded<600>>(id, false);
      case 3:
      case 4:
        return TryMake<Padded<12>>(id, false);
      default:
        return TryMake<Item>(id, false);
    }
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
    const Coverage before = model.coverage;
    const tenure::NoCollectScope scope;
    MakeItem();
    Compare();
    CHECK(model.coverage.destroyed == before.destroyed);
    CHECK(model.coverage.moved == before.moved);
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
    item->bytes = tenure::TryMakeArray<std::uint8_t>(count);
    if (!item->bytes) {
      CHECK(GC::GetStats().largest_free_bytes < count || GC::GetStats().free_bytes == 0);
      ++model.coverage.refused;
    }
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
      roots_[root] = weak.Lock();
      model.roots[root] = id;
    });
  }

  void Collect() {
    if (choices_.Below(4) != 0) return GC::Collect(0);
    GC::Collect();
    Compare();
    std::size_t bytes = 0;
    for (const Record& record : model.records) {
      CHECK(record.reached == (record.size != 0));
      bytes += record.size + record.fan_size * sizeof(Pointer<Item>) + record.byte_count;
    }
    CHECK(GC::GetTotalBytesAllocated() == bytes);
  }

  Choices& choices_;
  Pointer<Item> roots_[kRoots];
  tenure::Pin<Item> pins_[kPins];
  tenure::WeakPointer<Item> weak_roots_[kWeakRoots];
  const Item* waiting_[kIds] = {};
  std::size_t waiting_count_ = 0;
};

}  // namespace

Coverage Run(Choices& choices) {
  model = {};
  for (Program program(choices); choices.Remain();) {
    program.Step();
    program.Compare();
  }
  GC::Collect();
  CHECK(model.coverage.destroyed == model.coverage.made);
  CHECK(GC::Verify());
  CHECK(GC::GetStats().used_bytes == 0);
  return model.coverage;
}

}  // namespace random_program
