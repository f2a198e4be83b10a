// Does arbitrary things to a heap and to a plain model of it, and checks that they agree.

#ifndef TENURE_TESTS_GC_RANDOM_PROGRAM_HPP_
#define TENURE_TESTS_GC_RANDOM_PROGRAM_HPP_

#include <cstddef>
#include <cstdint>

namespace random_program {

/// Where a program's decisions come from.
class Choices {
 public:
  virtual bool Remain() = 0;
  virtual std::uint32_t Below(std::uint32_t bound) = 0;

 protected:
  ~Choices() = default;
};

/// What a run did, so that a test can tell that it was not idle.
struct Coverage {
  std::size_t made, destroyed, moved, refused, weak_cleared, raw_checked, steps;
  std::size_t seen_by_destructors, revived;
};

/// What the current heap was made with.
struct Setting {
  bool real_time;       // Steps then come between the operations.
  bool roots_may_grow;  // No `root_bytes` was given.
};

/// Runs until the choices end, on the current heap, which must be empty and is left so.
Coverage Run(Choices& choices, Setting setting);

/// Defined by the caller. The heap and the model disagree.
[[noreturn]] void Disagree(const char* check);

}  // namespace random_program

#endif  // TENURE_TESTS_GC_RANDOM_PROGRAM_HPP_
