// The calls of a random program on a `Vector` or a `Deque`. The same code makes them on the model.

#ifndef TENURE_TESTS_CONTAINERS_MODEL_SEQUENCE_HPP_
#define TENURE_TESTS_CONTAINERS_MODEL_SEQUENCE_HPP_

#include <algorithm>
#include <iterator>
#include <utility>

#include "elements.hpp"
#include "hazards.hpp"

namespace model::sequence {

// Up to `kLastAtomic`, a call that throws changes nothing.
enum Kind : std::size_t {
  kPushBack,
  kPushBackOwn,
  kPushFront,
  kPushFrontOwn,
  kReserve,
  kShrink,
  kGrow,
  kGrowWithOwn,
  kLastAtomic = kGrowWithOwn,
  kPopBack,
  kPopFront,
  kInsert,
  kInsertOwn,
  kInsertCopies,
  kInsertOthers,
  kInsertOwnRange,
  kErase,
  kEraseRange,
  kTruncate,
  kClear,
  kStore,
  kReverse,
  kAssignCopies,
  kAssignOwnRange,
  kCopyFromOther,
  kCopyToOther,
  kMoveFromOther,
  kSwap,
  kKinds
};

/// `first` to `last` is a range of elements, `at` a position, and `own` an element if there is one.
struct Step {
  Kind kind;
  std::ptrdiff_t first, last, at;
  std::size_t own, count;
  int value;
};

template <typename Sequence, typename = void>
inline constexpr bool kHasFront = false;
template <typename Sequence>
inline constexpr bool kHasFront<Sequence, decltype(std::declval<Sequence>().pop_front())> = true;

template <typename Sequence>
inline constexpr bool kIsTenure = sizeof(Sequence) == sizeof(void*);

template <typename Sequence>
std::ptrdiff_t IndexIn(Sequence& sequence, const typename Sequence::iterator& position) {
  return position - sequence.begin();
}

// The standard leaves a range of a container's own elements undefined, so the model takes a copy.
template <typename Sequence>
decltype(auto) SourceOfOwnRange(Sequence& sequence) {
  if constexpr (kIsTenure<Sequence>) {
    return (sequence);
  } else {
    return Sequence(sequence);
  }
}

template <typename Sequence>
std::ptrdiff_t ApplyCopying(Sequence& main, Sequence& other, const Step& step) {
  switch (step.kind) {
    case kPushBackOwn:
      main.push_back(main[step.own]);
      break;
    case kPushFrontOwn:
      if constexpr (kHasFront<Sequence>) main.push_front(main[step.own]);
      break;
    case kGrowWithOwn:
      main.resize(main.size() + step.count, main[step.own]);
      break;
    case kInsertOwn:
      return IndexIn(main, main.insert(main.begin() + step.at, main[step.own]));
    case kInsertCopies:
      return IndexIn(main, main.insert(main.begin() + step.at, step.count, main[step.own]));
    case kInsertOthers:
      return IndexIn(main, main.insert(main.begin() + step.at, other.begin(), other.end()));
    case kInsertOwnRange: {
      auto&& source = SourceOfOwnRange(main);
      return IndexIn(main, main.insert(main.begin() + step.at, source.begin() + step.first,
                                       source.begin() + step.last));
    }
    case kAssignCopies:
      main.assign(step.count, SourceOfOwnRange(main)[step.own]);
      break;
    case kAssignOwnRange: {
      auto&& source = SourceOfOwnRange(main);
      main.assign(source.begin() + step.first, source.begin() + step.last);
      break;
    }
    case kCopyFromOther:
      main = other;
      break;
    case kCopyToOther:
      other = Sequence(main);
      break;
    default:
      Disagree("every kind of step is handled");
  }
  return 0;
}

/// Gives the index of the iterator that the call gave, if any.
template <typename Sequence>
std::ptrdiff_t Apply(Sequence& main, Sequence& other, const Step& step, bool is_erasure = false) {
  using T = typename Sequence::value_type;
  T value = is_erasure ? T() : Element<T>(step.value);
  if (!is_erasure) StartHazards();
  switch (step.kind) {
    case kPushBack:
      return Read(main.emplace_back(std::move(value)));
    case kPushFront:
      if constexpr (kHasFront<Sequence>) return Read(main.emplace_front(std::move(value)));
      break;
    case kReserve:
      if constexpr (kIsTenure<Sequence>) {
        const std::size_t wanted = main.size() + step.count;
        step.value % 2 == 0 ? main.reserve(wanted) : MODEL_CHECK(main.try_reserve(wanted));
        MODEL_CHECK(main.capacity() >= wanted);
      }
      break;
    case kShrink:
      main.shrink_to_fit();
      break;
    case kGrow:
      main.resize(main.size() + step.count);
      break;
    case kPopBack:
      main.pop_back();
      break;
    case kPopFront:
      if constexpr (kHasFront<Sequence>) main.pop_front();
      break;
    case kInsert:
      return IndexIn(main, main.insert(main.begin() + step.at, std::move(value)));
    case kErase:
      return IndexIn(main, main.erase(main.begin() + static_cast<std::ptrdiff_t>(step.own)));
    case kEraseRange:
      return IndexIn(main, main.erase(main.begin() + step.first, main.begin() + step.last));
    case kTruncate:
      main.resize(static_cast<std::size_t>(step.at));
      break;
    case kClear:
      main.clear();
      break;
    case kStore:
      main.at(step.own) = std::move(value);
      break;
    case kReverse:
      std::reverse(main.begin() + step.first, main.begin() + step.last);
      break;
    case kMoveFromOther:
      main = std::exchange(other, Sequence());
      break;
    case kSwap:
      swap(main, other);
      break;
    default:
      if constexpr (std::is_copy_constructible_v<T>) return ApplyCopying(main, other, step);
      Disagree("a move-only element is not copied");
  }
  return 0;
}

inline constexpr std::size_t kLongest = 96;

struct Contents {
  const int* begin() const { return values; }
  const int* end() const { return values + size; }

  int values[kLongest];
  std::size_t size = 0;
};

/// Two containers of one type.
class Subject {
 public:
  struct Traits {
    bool has_front, can_copy, is_counted, moves_quietly;
  };

  virtual std::ptrdiff_t Take(const Step& step, bool is_erasure) = 0;
  virtual void Show(bool other, Contents& contents) const = 0;

 protected:
  ~Subject() = default;
};

void Run(Choices& choices, Subject& subject, Subject::Traits traits);

/// One container is a field of a collected object, and the other is a root.
template <typename Sequence>
class SubjectOf final : public Subject {
 public:
  static void Run(Choices& choices) {
    using T = typename Sequence::value_type;
    SubjectOf subject;
    sequence::Run(choices, subject,
                  {kHasFront<Sequence>, std::is_copy_constructible_v<T>, kIsCounted<T>,
                   std::is_nothrow_move_assignable_v<T>});
  }

  std::ptrdiff_t Take(const Step& step, bool is_erasure) override {
    return Apply(owner_->main, other_, step, is_erasure);
  }

  void Show(bool other, Contents& contents) const override {
    for (const auto& element : other ? other_ : owner_->main) {
      MODEL_CHECK(contents.size != kLongest);
      contents.values[contents.size++] = Read(element);
    }
  }

 private:
  struct Owner {
    Sequence main;
  };
  tenure::Pointer<Owner> owner_ = tenure::Make<Owner>();
  Sequence other_;
};

}  // namespace model::sequence

#endif  // TENURE_TESTS_CONTAINERS_MODEL_SEQUENCE_HPP_
