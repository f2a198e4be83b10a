#include "interpreter.hpp"

#include "primitives.hpp"
#include "reader.hpp"

namespace lisp {

Interpreter::Interpreter(Runtime::Output output) : runtime_(output) {
  constexpr std::pair<const char*, Form> kForms[] = {{"quote", Form::kQuote},
                                                     {"if", Form::kIf},
                                                     {"lambda", Form::kLambda},
                                                     {"define", Form::kDefine},
                                                     {"set!", Form::kSet}};
  for (const auto& [name, form] : kForms) {
    if (const Pointer<Symbol> symbol = runtime_.Intern(name)) symbol->form = form;
  }
  DefinePrimitives(runtime_);
}

bool Interpreter::Run(std::string_view source) {
  for (Reader reader(runtime_, source); !runtime_.failed() && reader.HasMore();) {
    Schedule(reader.Read());
    while (!runtime_.failed() && (!is_value_ || stack_)) is_value_ ? Resume() : Evaluate();
    current_ = nullptr;
    scope_ = nullptr;
    stack_ = nullptr;
  }
  if (!runtime_.failed()) return true;
  runtime_.ReportError();
  return false;
}

void Interpreter::Evaluate() {
  if (As<Symbol>(current_) != nullptr) {
    if (const Value* variable = Find(current_)) Return(*variable);
  } else if (const Pair* pair = As<Pair>(current_)) {
    const Symbol* head = As<Symbol>(pair->first);
    EvaluateForm(head != nullptr ? head->form : Form::kCall);
  } else {
    is_value_ = true;
  }
}

void Interpreter::EvaluateForm(Form form) {
  const Value operands = Rest(current_);
  if (form == Form::kCall) {
    Push(Frame::Step::kArgument, operands);
    return Schedule(First(current_));
  }
  const int count = Length(operands);
  if (form == Form::kQuote && count == 1) {
    Return(First(operands));
  } else if (form == Form::kIf && count == 3) {
    Push(Frame::Step::kBranch, Rest(operands));
    Schedule(First(operands));
  } else if (form == Form::kLambda && count >= 2) {
    Return(NewClosure(operands));
  } else if (form == Form::kDefine && count >= 2) {
    EvaluateDefine(First(operands), Rest(operands));
  } else if (form == Form::kSet && count == 2 && As<Symbol>(First(operands)) != nullptr) {
    Push(Frame::Step::kSet, First(operands));
    Schedule(First(Rest(operands)));
  } else {
    runtime_.Fail("bad syntax", current_);
  }
}

// (define name value), or (define (name parameter...) body...).
void Interpreter::EvaluateDefine(const Value& target, const Value& body) {
  if (As<Symbol>(target) != nullptr && !Rest(body)) {
    Push(Frame::Step::kDefine, target);
    Schedule(First(body));
  } else if (As<Pair>(target) != nullptr && As<Symbol>(First(target)) != nullptr) {
    Push(Frame::Step::kDefine, First(target));
    const Value code = runtime_.Cons(Rest(target), body);
    if (code) Return(NewClosure(code));
  } else {
    runtime_.Fail("bad syntax", current_);
  }
}

// Hands the value in `current_` to the newest frame.
void Interpreter::Resume() {
  const Pointer<Frame> frame = stack_;
  stack_ = frame->caller;
  scope_ = frame->scope;
  switch (frame->step) {
    case Frame::Step::kArgument:
      frame->done = runtime_.Cons(current_, frame->done);
      if (frame->pending) {
        Schedule(First(frame->pending));
        frame->pending = Rest(frame->pending);
        stack_ = frame;
      } else if (const Value call = Reverse(std::move(frame->done))) {
        Apply(First(call), Rest(call));
      }
      break;
    case Frame::Step::kBranch:
      Schedule(First(current_ ? frame->pending : Rest(frame->pending)));
      break;
    case Frame::Step::kBody:
      ScheduleBody(frame->pending);
      break;
    case Frame::Step::kDefine:
      Define(frame->pending);
      break;
    case Frame::Step::kSet:
      if (Value* variable = Find(frame->pending)) *variable = current_;
      break;
  }
}

void Interpreter::Apply(const Value& function, const Value& arguments) {
  const int count = Length(arguments);
  const Primitive* primitive = As<Primitive>(function);
  const Closure* closure = As<Closure>(function);
  if (primitive != nullptr && count == primitive->arity) {
    const Value& last = First(count == 1 ? arguments : Rest(arguments));
    Return(primitive->function(runtime_, First(arguments), last));
  } else if (closure != nullptr && count == Length(First(closure->code))) {
    scope_ = runtime_.New<Scope>(First(closure->code), arguments, closure->scope);
    ScheduleBody(Rest(closure->code));
  } else if (primitive != nullptr || closure != nullptr) {
    runtime_.Fail("wrong number of arguments", arguments);
  } else {
    runtime_.Fail("not a function", function);
  }
}

void Interpreter::Define(const Value& name) {
  if (scope_) {
    const Value names = runtime_.Cons(name, scope_->names);
    const Value values = runtime_.Cons(current_, scope_->values);
    if (runtime_.failed()) return;
    scope_->names = names;
    scope_->values = values;
  } else {
    As<Symbol>(name)->global = current_;
    As<Symbol>(name)->is_defined = true;
  }
}

void Interpreter::Push(Frame::Step step, const Value& pending) {
  stack_ = runtime_.New<Frame>(step, pending, nullptr, scope_, stack_);
}

void Interpreter::Schedule(const Value& expression) {
  current_ = expression;
  is_value_ = false;
}

// The last expression gets no frame, which is all that a tail call needs.
void Interpreter::ScheduleBody(const Value& body) {
  if (Rest(body)) Push(Frame::Step::kBody, Rest(body));
  Schedule(First(body));
}

void Interpreter::Return(const Value& value) {
  current_ = value;
  is_value_ = true;
}

Value Interpreter::NewClosure(const Value& code) {
  const Value* rest = &First(code);
  while (As<Pair>(*rest) != nullptr && As<Symbol>(First(*rest)) != nullptr) rest = &Rest(*rest);
  if (*rest) return runtime_.Fail("not a list of parameters", First(code));
  return runtime_.New<Closure>(code, scope_);
}

// Nothing moves between allocations, so a search needs only raw pointers.
Value* Interpreter::Find(const Value& name) {
  for (Scope* scope = scope_.get(); scope != nullptr; scope = scope->outer.get()) {
    const Value* names = &scope->names;
    for (Value* values = &scope->values; *names; names = &Rest(*names), values = &Rest(*values)) {
      if (First(*names) == name) return &First(*values);
    }
  }
  if (As<Symbol>(name)->is_defined) return &As<Symbol>(name)->global;
  runtime_.Fail("undefined variable", name);
  return nullptr;
}

}  // namespace lisp
