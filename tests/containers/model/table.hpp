// The calls of a random program on a map or a set with unique keys. The same code makes them on the
// model.

#ifndef TENURE_TESTS_CONTAINERS_MODEL_TABLE_HPP_
#define TENURE_TESTS_CONTAINERS_MODEL_TABLE_HPP_

#include <utility>

#include "elements.hpp"
#include "hazards.hpp"

namespace model::table {

// Up to `kLastAtomic`, a call that throws changes nothing.
enum Kind : std::size_t {
  kEmplace,
  kInsert,
  kSubscript,
  kInsertOwn,
  kReserve,
  kShrink,
  kFind,
  kLastAtomic = kFind,
  kAssign,
  kEraseKey,
  kErasePosition,
  kEraseSome,
  kClear,
  kInsertOthers,
  kCopyFromOther,
  kCopyToOther,
  kMoveFromOther,
  kSwap,
  kKinds
};

inline constexpr int kKeys = 40;

/// `own` is a key that is in the table, if any is.
struct Step {
  Kind kind;
  int key, own, value;
};

template <typename Table>
inline constexpr bool kIsMap =
    !std::is_same_v<typename Table::key_type, typename Table::value_type>;

template <typename Table>
inline constexpr bool kIsTenure = sizeof(Table) == sizeof(void*);

template <typename Table, typename = void>
inline constexpr bool kIsOrdered = false;
template <typename Table>
inline constexpr bool kIsOrdered<Table, std::void_t<typename Table::key_compare>> = true;

/// A set's elements all have the value zero.
template <typename T>
std::pair<int, int> ReadEntry(const T& key) {
  return {Read(key), 0};
}
template <typename Key, typename Value>
std::pair<int, int> ReadEntry(const std::pair<const Key, Value>& entry) {
  return {Read(entry.first), Read(entry.second)};
}

template <typename Iterator>
int Summary(const std::pair<Iterator, bool>& result) {
  const auto [key, value] = ReadEntry(*result.first);
  return (key * 1000 + value) * (result.second ? 1 : -1);
}

template <typename Table>
Table EmptyTable() {
  if constexpr (std::is_constructible_v<Table, std::size_t, Remainder>) {
    return Table(0, Remainder{7});
  } else if constexpr (std::is_constructible_v<Table, ByValue>) {
    return Table(ByValue{5});
  } else {
    return Table();
  }
}

template <typename Table, typename Key>
int ApplyInsertion(Table& main, Key& key, const Step& step) {
  if constexpr (kIsMap<Table>) {
    using Value = typename Table::mapped_type;
    Value value = Element<Value>(step.value);
    if constexpr (std::is_copy_constructible_v<Value>) {
      if (step.kind == kInsertOwn && !main.empty()) {
        const Value& own = main.at(Element<Key>(step.own));
        StartHazards();
        return Summary(main.try_emplace(key, own));
      }
    }
    StartHazards();
    switch (step.kind) {
      case kEmplace:
        return Summary(main.try_emplace(key, std::move(value)));
      case kSubscript:
        return Read(main[std::move(key)]);
      case kAssign:
        return Summary(main.insert_or_assign(std::move(key), std::move(value)));
      default:
        return Summary(main.emplace(std::move(key), std::move(value)));
    }
  } else {
    StartHazards();
    return Summary(step.kind == kEmplace ? main.emplace(std::move(key)) : main.insert(key));
  }
}

template <typename Table>
void ApplyCopying(Table& main, Table& other, const Step& step) {
  if (step.kind == kInsertOthers) {
    main.insert(other.begin(), other.end());
  } else if (step.kind == kCopyFromOther) {
    main = other;
  } else {
    other = Table(main);
  }
}

template <typename Table>
int EraseSome(Table& table, int divisor) {
  int visited = 0;
  for (auto each = table.begin(); each != table.end(); ++visited) {
    each = ReadEntry(*each).first % divisor == 0 ? table.erase(each) : std::next(each);
  }
  return visited;
}

/// Gives a summary of what the call gave.
template <typename Table>
int Apply(Table& main, Table& other, const Step& step) {
  using Key = typename Table::key_type;
  Key key = Element<Key>(step.kind == kErasePosition ? step.own : step.key);
  if (step.kind <= kInsertOwn || step.kind == kAssign) return ApplyInsertion(main, key, step);
  StartHazards();
  switch (step.kind) {
    case kReserve:
      main.reserve(main.size() + static_cast<std::size_t>(step.value % 6));
      break;
    case kShrink:
      if constexpr (kIsTenure<Table>) main.shrink_to_fit();
      break;
    case kFind: {
      const auto found = std::as_const(main).find(key);
      const int value = found != main.end() ? ReadEntry(*found).second : -1;
      const int erased_before = erasures;  // A comparison may set off an erasure.
      MODEL_CHECK(main.count(key) == (value != -1 ? 1U : 0U) || erasures != erased_before);
      return value;
    }
    case kEraseKey:
      return static_cast<int>(main.erase(key));
    case kErasePosition:
      if (const auto found = main.find(key); found != main.end()) main.erase(found);
      break;
    case kEraseSome:
      return EraseSome(main, 2 + step.value % 4);
    case kClear:
      main.clear();
      break;
    case kMoveFromOther:
      main = std::exchange(other, EmptyTable<Table>());
      break;
    case kSwap:
      swap(main, other);
      break;
    default:
      if constexpr (std::is_copy_constructible_v<typename Table::value_type>) {
        ApplyCopying(main, other, step);
      }
  }
  return 0;
}

/// The value of each key, or `kAbsent`.
struct Contents {
  static constexpr int kAbsent = -1;
  int values[kKeys];
};

template <typename Table>
Contents ContentsOf(const Table& table) {
  Contents contents;
  for (int& value : contents.values) value = Contents::kAbsent;
  std::size_t size = 0;
  int previous = -1;
  for (const auto& element : table) {
    const auto [key, value] = ReadEntry(element);
    MODEL_CHECK(!kIsOrdered<Table> || std::exchange(previous, key) < key);
    MODEL_CHECK(key < kKeys);
    MODEL_CHECK(contents.values[key] == Contents::kAbsent);
    contents.values[key] = value;
    ++size;
  }
  MODEL_CHECK(size == table.size());
  return contents;
}

/// Two containers of one type.
class Subject {
 public:
  struct Traits {
    bool is_map, can_copy;
    std::size_t counted;  // The instances in an element.
  };

  virtual int Take(const Step& step) = 0;
  virtual void Erase(int divisor) = 0;  // It allocates nothing.
  virtual Contents Show(bool other) const = 0;

 protected:
  ~Subject() = default;
};

void Run(Choices& choices, Subject& subject, Subject::Traits traits);

/// One container is a field of a collected object, and the other is a root.
template <typename Table>
class SubjectOf final : public Subject {
 public:
  static void Run(Choices& choices) {
    std::size_t counted = kIsCounted<typename Table::key_type> ? 1 : 0;
    if constexpr (kIsMap<Table>) counted += kIsCounted<typename Table::mapped_type> ? 1 : 0;
    SubjectOf subject;
    table::Run(choices, subject,
               {kIsMap<Table>, std::is_copy_constructible_v<typename Table::value_type>, counted});
  }

  int Take(const Step& step) override { return Apply(owner_->main, other_, step); }
  void Erase(int divisor) override { EraseSome(owner_->main, divisor); }
  Contents Show(bool other) const override { return ContentsOf(other ? other_ : owner_->main); }

 private:
  struct Owner {
    Table main = EmptyTable<Table>();
  };
  tenure::Pointer<Owner> owner_ = tenure::Make<Owner>();
  Table other_ = EmptyTable<Table>();
};

}  // namespace model::table

#endif  // TENURE_TESTS_CONTAINERS_MODEL_TABLE_HPP_
