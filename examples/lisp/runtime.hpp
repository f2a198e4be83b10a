// What the reader, the evaluator and the primitives share: allocation, symbols, output and errors.

#ifndef TENURE_EXAMPLES_LISP_RUNTIME_HPP_
#define TENURE_EXAMPLES_LISP_RUNTIME_HPP_

#include <tenure/containers/hash_map.hpp>
#include <utility>

#include "value.hpp"

namespace lisp {

/// Reading and printing recurse, so they go no deeper into lists than this.
inline constexpr int kMaxNesting = 16;

class Runtime {
 public:
  using Output = void (*)(char character);

  explicit Runtime(Output output) : output_(output) {}

  /// A full heap is an error in the Lisp program, not a fault in the firmware: this gives null.
  template <typename T, typename... Args>
  Pointer<T> New(Args&&... args) {
    Pointer<T> object = tenure::TryMake<T>(std::forward<Args>(args)...);
    Count(object != nullptr);
    return object;
  }
  Value Cons(const Value& first, const Value& rest);

  /// The one symbol with this name, or null if the heap is full.
  Pointer<Symbol> Intern(std::string_view name);

  void Write(std::string_view text) const;
  void Print(const Value& value, int depth = 0) const;

  /// Records an error, unless there is one already, and gives null.
  Value Fail(const char* message);
  Value Fail(const char* message, const Value& culprit);
  bool failed() const { return error_ != nullptr; }

  /// Prints the error, and forgets it.
  void ReportError();

  std::uint32_t allocations() const { return allocations_; }

 private:
  void Count(bool allocated) {
    ++allocations_;
    if (!allocated) Fail("out of memory");
  }
  void PrintList(const Value& list, int depth) const;

  Output output_;
  tenure::HashMap<tenure::String, Pointer<Symbol>> symbols_;
  const char* error_ = nullptr;
  bool has_culprit_ = false;
  Value culprit_;
  std::uint32_t allocations_ = 0;
};

}  // namespace lisp

#endif  // TENURE_EXAMPLES_LISP_RUNTIME_HPP_
