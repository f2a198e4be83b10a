// Random programs that run the same calls on a container and on its `std::` model, and compare.
// The model test makes their choices from a seed, and the fuzzer from its input.

#ifndef TENURE_TESTS_CONTAINERS_MODEL_MODEL_HPP_
#define TENURE_TESTS_CONTAINERS_MODEL_MODEL_HPP_

#include <cstddef>
#include <cstdint>

#define MODEL_CHECK(condition) ((condition) ? void() : model::Disagree(#condition))

namespace model {

class Choices {
 public:
  virtual bool Remain() = 0;  // Asked once for each step.
  virtual std::size_t Below(std::size_t bound) = 0;

  bool OneIn(std::size_t count) { return Below(count) == count - 1; }
  int Value(std::size_t bound) { return static_cast<int>(Below(bound)); }

 protected:
  ~Choices() = default;
};

/// The program that runs them defines this.
[[noreturn]] void Disagree(const char* check);

/// Sometimes collects, or takes a step, or verifies the heap.
void Disturb(Choices& choices);

/// Each program adds itself to the list. It needs a heap of 4,096 words, and leaves nothing alive.
struct Program {
  Program(const char* title, void (*body)(Choices&)) : name(title), run(body), next(first) {
    first = this;
  }

  static inline const Program* first = nullptr;
  const char* name;
  void (*run)(Choices&);
  const Program* next;
};

}  // namespace model

#endif  // TENURE_TESTS_CONTAINERS_MODEL_MODEL_HPP_
