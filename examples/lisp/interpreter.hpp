#ifndef TENURE_EXAMPLES_LISP_INTERPRETER_HPP_
#define TENURE_EXAMPLES_LISP_INTERPRETER_HPP_

#include "runtime.hpp"

namespace lisp {

/// A Scheme-like language with quote, if, lambda, define and set!. It needs a `tenure::Heap`.
///
/// The evaluator keeps its pending work in the heap, not on the C++ stack. Tail calls therefore
/// take no room, and runaway recursion is only the error "out of memory".
class Interpreter {
 public:
  explicit Interpreter(Runtime::Output output);

  /// Evaluates each expression in turn. At the first error it prints that and gives false; the
  /// definitions made so far remain.
  bool Run(std::string_view source);

  std::uint32_t allocations() const { return runtime_.allocations(); }

 private:
  /// What is to be done with the value that is being worked out.
  struct Frame {
    enum class Step : std::uint8_t { kArgument, kBranch, kBody, kDefine, kSet };

    Step step;
    Value pending;  // The expressions still to come, or the name to assign.
    Value done;     // A call's values so far, last first.
    Pointer<Scope> scope;
    Pointer<Frame> caller;
  };

  void Evaluate();
  void EvaluateForm(Form form);
  void EvaluateDefine(const Value& target, const Value& body);
  void Resume();
  void Apply(const Value& function, const Value& arguments);
  void Define(const Value& name);

  void Push(Frame::Step step, const Value& pending);
  void Schedule(const Value& expression);
  void ScheduleBody(const Value& body);
  void Return(const Value& value);
  Value NewClosure(const Value& code);
  Value* Find(const Value& name);

  Runtime runtime_;
  Value current_;  // An expression to evaluate, or the value of the last one.
  bool is_value_ = false;
  Pointer<Scope> scope_;  // Null at the top level.
  Pointer<Frame> stack_;
};

}  // namespace lisp

#endif  // TENURE_EXAMPLES_LISP_INTERPRETER_HPP_
