// Chooses the steps for a map or a set with unique keys, and judges the outcome.

#include "table.hpp"

#include <unordered_map>
#include <unordered_set>

namespace model::table {
namespace {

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
      Compare(subject_.Show(false), ContentsOf(main_));
      Compare(subject_.Show(true), ContentsOf(other_));
      MODEL_CHECK(instances - others == traits_.counted * (main_.size() + other_.size()));
    }
  }

 private:
  void Make() override { result_ = subject_.Take(step_); }
  void Interfere() override { subject_.Erase(divisor_); }

  void ChooseStep() {
    auto kind = static_cast<Kind>(choices_.Below(choices_.OneIn(2) ? kReserve : kKinds));
    const bool copies = kind == kInsertOwn || (kind >= kInsertOthers && kind <= kCopyToOther);
    if (copies && !traits_.can_copy) kind = kInsert;
    step_ = {kind, choices_.Value(kKeys), choices_.Value(kKeys), 1 + choices_.Value(200)};
    while (!main_.empty() && main_.count(step_.own) == 0) step_.own = (step_.own + 1) % kKeys;
    divisor_ = 1 + choices_.Value(3);
  }

  void TakeStep() {
    ChooseStep();
    const bool may_erase = step_.kind != kMoveFromOther && step_.kind != kAssign;
    const Mishaps mishaps = Attempt(*this, ChooseHazards(choices_, may_erase));
    if (mishaps.erased && step_.kind <= kShrink) {
      // The erasure came first, but an argument that was an element is as it was before.
      if (step_.kind == kInsertOwn && !main_.empty()) {
        step_.value = ContentsOf(main_).values[step_.own];
      }
      if (step_.kind == kInsertOwn) step_.kind = kInsert;
      EraseSome(main_, divisor_);
      Apply(main_, other_, step_);
    } else if (mishaps.erased || (mishaps.threw && step_.kind > kLastAtomic)) {
      AcceptAnyPart();
    } else if (!mishaps.threw) {
      MODEL_CHECK(Apply(main_, other_, step_) == result_);
    }
  }

  // Only this much is promised: each element is whole, and was there or given.
  void AcceptAnyPart() {
    const Contents before[] = {ContentsOf(main_), ContentsOf(other_)};
    for (Model* const model : {&main_, &other_}) {
      const Contents now = subject_.Show(model == &other_);
      model->clear();
      for (int key = 0; key != kKeys; ++key) {
        const int value = now.values[key];
        if (value == Contents::kAbsent) continue;
        MODEL_CHECK(value == before[0].values[key] || value == before[1].values[key] ||
                    (key == step_.key && value == step_.value));
        if constexpr (kIsMap<Model>) {
          (*model)[key] = value;
        } else {
          model->insert(key);
        }
      }
    }
  }

  static void Compare(const Contents& found, const Contents& expected) {
    for (int key = 0; key != kKeys; ++key) MODEL_CHECK(found.values[key] == expected.values[key]);
  }

  Choices& choices_;
  Subject& subject_;
  Subject::Traits traits_;
  Model main_, other_;
  Step step_{};
  int divisor_ = 1;
  int result_ = 0;
};

}  // namespace

void Run(Choices& choices, Subject& subject, Subject::Traits traits) {
  if (traits.is_map) {
    Comparison<std::unordered_map<int, int>>(choices, subject, traits).Run();
  } else {
    Comparison<std::unordered_set<int>>(choices, subject, traits).Run();
  }
}

}  // namespace model::table
