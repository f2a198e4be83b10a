// A random program on two `String`s. The same code makes its calls on `std::string`.

#include <charconv>
#include <string>
#include <string_view>
#include <utility>

#include "hazards.hpp"
#include "tenure/containers/string.hpp"

namespace model::text {
namespace {

using tenure::String;

// Up to `kLastGrowth`, an erasure in the middle of the call counts as having come before it.
enum Kind : std::size_t {
  kAppend,
  kAppendOther,
  kAppendNumber,
  kAppendCopies,
  kPushBack,
  kReserve,
  kShrink,
  kLastGrowth = kShrink,
  kAppendOwn,
  kReplace,
  kReplaceByOwn,
  kReplaceByCopies,
  kInsertReversed,
  kAssignOwn,
  kAssignOther,
  kResize,
  kJoin,
  kSubstr,
  kErase,
  kPopBack,
  kStore,
  kSearch,
  kCompare,
  kSwap,
  kKinds
};

/// `at` and `from` are positions in the main string, and the counts may run past its end.
struct Step {
  Kind kind;
  std::size_t at, count, from, length;
  std::string_view text;
  char letter;
  int number, base;
};

void AppendNumber(String& string, int number, int base) { string.AppendNumber(number, base); }
void AppendNumber(std::string& string, int number, int base) {
  char digits[40];
  string.append(digits, std::to_chars(digits, std::end(digits), number, base).ptr);
}

template <typename Text>
std::size_t Search(const Text& main, const Step& step) {
  const std::string_view part = step.text.substr(0, step.length % 4);
  const std::size_t found[] = {main.find(part, step.at),
                               main.rfind(part, step.at),
                               main.find(step.letter, step.at),
                               main.find_first_of(part, step.at),
                               main.find_last_of(part, step.at),
                               main.find_first_not_of(part, step.at),
                               main.find_last_not_of(step.letter, step.at)};
  std::size_t summary = 0;
  for (const std::size_t index : found) summary = 131 * summary + index;
  return summary;
}

template <typename Text>
std::size_t Compare(const Text& main, const Text& other, const Step& step) {
  const bool results[] = {main == other, main < other, step.text >= main, main != step.text,
                          main.compare(step.at, step.count, other) > 0};
  std::size_t summary = 0;
  for (const bool result : results) summary = 2 * summary + (result ? 1 : 0);
  return summary;
}

/// Gives a summary of what the call gave.
template <typename Text>
std::size_t Apply(Text& main, Text& other, const Step& step) {
  switch (step.kind) {
    case kAppend:
      return (main += step.text).size();
    case kAppendOther:
      return main.append(other).size();
    case kAppendNumber:
      AppendNumber(main, step.number, step.base);
      break;
    case kAppendCopies:
      return main.append(step.count, step.letter).size();
    case kPushBack:
      main.push_back(step.letter);
      break;
    case kReserve:
      main.reserve(step.at + step.count);
      MODEL_CHECK(main.capacity() >= step.at + step.count);
      break;
    case kShrink:
      main.shrink_to_fit();
      break;
    case kAppendOwn:
      return main.append(main, step.from, step.length).size();
    case kReplace:
      return main.replace(step.at, step.count, step.text).size();
    case kReplaceByOwn:
      return main.replace(step.at, step.count, main, step.from, step.length).size();
    case kReplaceByCopies:
      return main.replace(step.at, step.count, step.length, step.letter).size();
    case kInsertReversed: {
      const auto position = main.begin() + static_cast<std::ptrdiff_t>(step.at);
      const auto inserted = main.insert(position, other.rbegin(), other.rend());
      return static_cast<std::size_t>(inserted - main.begin());
    }
    case kAssignOwn:
      return (main = main.c_str() + step.from).size();
    case kAssignOther:
      return (main = other).size();
    case kResize:
      main.resize(step.at + step.count, step.letter);
      break;
    case kJoin:
      return (main = step.letter + main + "-" + other).size();
    case kSubstr:
      return (other = main.substr(step.at, step.count)).size();
    case kErase:
      return main.erase(step.at, step.count).size();
    case kPopBack:
      if (!main.empty()) main.pop_back();
      break;
    case kStore:
      if (step.at != main.size()) main[step.at] = step.letter;
      break;
    case kSearch:
      return Search(main, step);
    case kCompare:
      return Compare(main, other, step);
    default:
      swap(main, other);
  }
  return 0;
}

constexpr char kLiteral[] = "abba\xE9 cab\0dabbed a cad, a bad cab";
constexpr std::string_view kLetters(kLiteral, sizeof kLiteral - 1);
constexpr std::size_t kLong = 150;  // From here on a string only shrinks.

class Comparison final : Call {
 public:
  explicit Comparison(Choices& choices) : choices_(choices) {}

  void Run() {
    while (choices_.Remain()) {
      TakeStep();
      Disturb(choices_);
      Check(owner_->main, main_model_);
      Check(other_, other_model_);
    }
  }

 private:
  struct Owner {
    String main;
  };

  void Make() override {
    StartHazards();
    result_ = Apply(owner_->main, other_, step_);
  }
  void Interfere() override { owner_->main.erase(kept_ < owner_->main.size() ? kept_ : 0); }

  void ChooseStep() {
    const std::size_t size = main_model_.size();
    const auto kind = static_cast<Kind>(choices_.Below(kKinds));
    step_ = {size < kLong ? kind : kErase,
             choices_.Below(size + 1),
             choices_.Below(size < kLong ? 24 : size),
             choices_.Below(size + 1),
             choices_.Below(24),
             kLetters.substr(choices_.Below(kLetters.size()), choices_.Below(24)),
             kLetters[choices_.Below(kLetters.size())],
             choices_.Value(200'000) - 100'000,
             2 + choices_.Value(35)};
    kept_ = choices_.Below(size + 1);
  }

  void TakeStep() {
    ChooseStep();
    if (!Attempt(*this, ChooseHazards(choices_, step_.kind <= kSubstr)).erased) {
      MODEL_CHECK(Apply(main_model_, other_model_, step_) == result_);
    } else if (step_.kind <= kLastGrowth) {
      main_model_.erase(kept_ < main_model_.size() ? kept_ : 0);
      Apply(main_model_, other_model_, step_);
    } else {
      AcceptAnyLetters(owner_->main.view());
      AcceptAnyLetters(other_.view());
      main_model_ = owner_->main.view();
      other_model_ = other_.view();
    }
  }

  // Only this much is promised: no character comes from memory that was never text.
  void AcceptAnyLetters(std::string_view found) const {
    const std::string known = main_model_ + other_model_ + std::string(kLetters) + "-";
    MODEL_CHECK(found.find_first_not_of(known) == std::string_view::npos);
  }

  static void Check(const String& string, const std::string& model) {
    MODEL_CHECK(string.view() == model);
    MODEL_CHECK(string.c_str()[string.size()] == '\0');
    MODEL_CHECK(string.capacity() >= string.size());
  }

  Choices& choices_;
  tenure::Pointer<Owner> owner_ = tenure::Make<Owner>();
  String other_;
  std::string main_model_, other_model_;
  Step step_{};
  std::size_t kept_ = 0;
  std::size_t result_ = 0;
};

const Program kProgram("String", [](Choices& choices) { Comparison(choices).Run(); });

}  // namespace
}  // namespace model::text
