// Chooses the steps for a `Vector` or a `Deque`, and judges the outcome.

#include "sequence.hpp"

#include <deque>
#include <vector>

namespace model::sequence {
namespace {

constexpr std::size_t kLong = 24;  // From here on a container only shrinks.

bool IsAmong(Kind kind, std::initializer_list<Kind> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool IsPossible(Kind kind, std::size_t size, Subject::Traits traits) {
  const bool copies_own = IsAmong(
      kind, {kPushBackOwn, kPushFrontOwn, kGrowWithOwn, kInsertOwn, kInsertCopies, kAssignCopies});
  const bool copies = copies_own || IsAmong(kind, {kInsertOthers, kInsertOwnRange, kAssignOwnRange,
                                                   kCopyFromOther, kCopyToOther});
  const bool needs_one = copies_own || IsAmong(kind, {kPopBack, kPopFront, kErase, kStore});
  return (traits.can_copy || !copies) && (size != 0 || !needs_one) &&
         (traits.has_front || !IsAmong(kind, {kPushFront, kPushFrontOwn, kPopFront}));
}

// An erasure is a fault if it takes away a range that is being read, or comes while elements are
// being shifted, which only an assignment that allocates lets it do.
bool BearsErasure(Kind kind, Subject::Traits traits) {
  if (kind <= kLastAtomic || IsAmong(kind, {kAssignCopies, kCopyFromOther, kCopyToOther})) {
    return true;
  }
  return traits.moves_quietly && IsAmong(kind, {kInsert, kInsertOwn, kInsertCopies, kInsertOthers});
}

Step Fill(Kind kind, std::size_t size, Choices& choices) {
  const std::size_t first = choices.Below(size + 1);
  const std::size_t last = first + choices.Below(size - first + 1);
  return {kind,
          static_cast<std::ptrdiff_t>(first),
          static_cast<std::ptrdiff_t>(last),
          static_cast<std::ptrdiff_t>(choices.Below(size + 1)),
          size != 0 ? choices.Below(size) : 0,
          choices.Below(7),
          1 + choices.Value(200)};
}

Step ChooseStep(std::size_t size, Subject::Traits traits, Choices& choices) {
  auto kind = static_cast<Kind>(choices.Below(choices.OneIn(4) ? kReserve : kKinds));
  if (!IsPossible(kind, size, traits)) kind = kPushBack;
  return Fill(size < kLong ? kind : kEraseRange, size, choices);
}

// A destructor may not allocate, so elements whose assignment does leave only by the ends.
Step ChooseErasure(std::size_t size, Subject::Traits traits, Choices& choices) {
  constexpr Kind kErasures[] = {kClear, kPopBack, kPopFront, kErase, kEraseRange};
  const Kind kind = kErasures[choices.Below(traits.moves_quietly ? 5 : 3)];
  return Fill(IsPossible(kind, size, traits) ? kind : kClear, size, choices);
}

template <typename Model>
class Comparison final : Call {
 public:
  Comparison(Choices& choices, Subject& subject, Subject::Traits traits)
      : choices_(choices), subject_(subject), traits_(traits) {}

  void Run() {
    const std::size_t others = instances;
    while (choices_.Remain()) {
      TakeStep();
      Disturb(choices_);
      Compare(false, main_);
      Compare(true, other_);
      if (traits_.is_counted) MODEL_CHECK(instances - others == main_.size() + other_.size());
    }
  }

 private:
  void Make() override { result_ = subject_.Take(step_, false); }

  void Interfere() override {
    Contents now;
    subject_.Show(false, now);
    erasure_ = ChooseErasure(now.size, traits_, choices_);
    subject_.Take(erasure_, true);
  }

  void TakeStep() {
    step_ = ChooseStep(main_.size(), traits_, choices_);
    const Mishaps mishaps =
        Attempt(*this, ChooseHazards(choices_, BearsErasure(step_.kind, traits_)));
    if (mishaps.erased && step_.kind <= kShrink) {
      // The erasure came first, but an argument that was an element is as it was before.
      if (step_.kind == kPushBackOwn || step_.kind == kPushFrontOwn) {
        step_.value = main_[step_.own];
        step_.kind = step_.kind == kPushBackOwn ? kPushBack : kPushFront;
      }
      Apply(main_, other_, erasure_);
      Apply(main_, other_, step_);
    } else if (mishaps.erased || (mishaps.threw && step_.kind > kLastAtomic)) {
      AcceptAnyOrder();
    } else if (!mishaps.threw) {
      MODEL_CHECK(Apply(main_, other_, step_) == result_);
    }
  }

  // Only this much is promised: each element is whole, and has a value that was there or given.
  void AcceptAnyOrder() {
    Contents now[2];
    for (const bool other : {false, true}) {
      subject_.Show(other, now[other ? 1 : 0]);
      for (const int value : now[other ? 1 : 0]) {
        MODEL_CHECK(value == 0 || value == step_.value || Has(main_, value) || Has(other_, value));
      }
    }
    main_.assign(now[0].begin(), now[0].end());
    other_.assign(now[1].begin(), now[1].end());
  }

  static bool Has(const Model& model, int value) {
    return std::find(model.begin(), model.end(), value) != model.end();
  }

  void Compare(bool other, const Model& model) const {
    Contents now;
    subject_.Show(other, now);
    MODEL_CHECK(now.size == model.size());
    MODEL_CHECK(std::equal(now.begin(), now.end(), model.begin()));
  }

  Choices& choices_;
  Subject& subject_;
  Subject::Traits traits_;
  Model main_, other_;
  Step step_{}, erasure_{};
  std::ptrdiff_t result_ = 0;
};

}  // namespace

void Run(Choices& choices, Subject& subject, Subject::Traits traits) {
  if (traits.has_front) {
    Comparison<std::deque<int>>(choices, subject, traits).Run();
  } else {
    Comparison<std::vector<int>>(choices, subject, traits).Run();
  }
}

}  // namespace model::sequence
