// A random program on a few `Function`s. Copies share their closure, so each of the model's
// `std::function`s shares its state.

#include <functional>
#include <memory>
#include <utility>

#include "elements.hpp"
#include "model.hpp"

namespace model::callback {
namespace {

using Callback = tenure::Function<int(int)>;
constexpr std::size_t kCallbacks = 4;

// Every kind of closure adds its argument to a total, and gives that.
struct Total {
  Callback ByThis() {
    return [this](int added) { return sum += Read(Element<Boxed>(added)); };
  }

  int padding = 0;
  int sum = 0;
};

Callback MakeCallback(std::size_t kind, int start) {
  const auto total = tenure::Make<Total>(0, start);
  switch (kind) {
    case 0:
      return [sum = start](int added) mutable { return sum += added; };
    case 1:
      return [total](int added) { return total->sum += Read(Element<Boxed>(added)); };
    case 2:
      return total->ByThis();
    case 3:
      return Callback::Try([&sum = total->sum](int added) { return sum += added; });
    case 4:
      return [sum = MoveOnly(start)](int added) mutable {
        sum = MoveOnly(sum.value() + added);
        return sum.value();
      };
    case 5:
      return [sum = Fragile(start)](int added) mutable {
        sum = Fragile(sum.value() + added);
        return sum.value();
      };
    default:
      return [inner = total->ByThis()](int added) { return inner(added); };
  }
}

void Run(Choices& choices) {
  const auto callbacks = tenure::MakeArray<Callback>(kCallbacks);
  std::function<int(int)> models[kCallbacks];
  while (choices.Remain()) {
    const std::size_t a = choices.Below(kCallbacks);
    const std::size_t b = choices.Below(kCallbacks);
    const int value = choices.Value(100);
    switch (choices.Below(6)) {
      case 0:
      case 1:
        callbacks[a] = MakeCallback(choices.Below(7), value);
        models[a] = [sum = std::make_shared<int>(value)](int added) { return *sum += added; };
        break;
      case 2:
        callbacks[a] = callbacks[b];
        models[a] = models[b];
        break;
      case 3:
        callbacks[a] = std::exchange(callbacks[b], nullptr);
        models[a] = std::exchange(models[b], nullptr);
        break;
      case 4:
        swap(callbacks[a], callbacks[b]);
        swap(models[a], models[b]);
        break;
      default:
        break;
    }
    Disturb(choices);
    MODEL_CHECK((callbacks[b] == nullptr) == (models[b] == nullptr));
    if (models[b]) MODEL_CHECK(callbacks[b](value) == models[b](value));
  }
}

const Program kProgram("Function", Run);

}  // namespace
}  // namespace model::callback
