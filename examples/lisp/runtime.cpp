#include "runtime.hpp"

#include <charconv>

namespace lisp {

Value Runtime::Cons(const Value& first, const Value& rest) { return New<Pair>(first, rest); }

Pointer<Symbol> Runtime::Intern(std::string_view name) {
  if (const auto found = symbols_.find(name); found != symbols_.end()) return found->second;

  // Once these tries have worked, nothing below can run out of memory.
  const Pointer<Symbol> symbol = New<Symbol>();
  tenure::String key;
  const bool has_room = symbol && symbol->name.try_reserve(name.size()) &&
                        key.try_reserve(name.size()) && symbols_.try_reserve(symbols_.size() + 1);
  Count(has_room);
  if (!has_room) return nullptr;

  symbol->name = key = name;
  return symbols_[std::move(key)] = symbol;
}

void Runtime::Write(std::string_view text) const {
  for (const char character : text) output_(character);
}

void Runtime::Print(const Value& value, int depth) const {
  if (const Number* number = As<Number>(value)) {
    char digits[11];
    const char* end = std::to_chars(digits, digits + sizeof digits, number->value).ptr;
    Write({digits, static_cast<std::size_t>(end - digits)});
  } else if (const Symbol* symbol = As<Symbol>(value)) {
    Write(symbol->name.view());
  } else if (value && value->kind != Kind::kPair) {
    Write("<function>");
  } else if (depth == kMaxNesting) {
    Write("...");
  } else {
    PrintList(value, depth + 1);
  }
}

void Runtime::PrintList(const Value& list, int depth) const {
  Write("(");
  const Value* rest = &list;
  for (; As<Pair>(*rest) != nullptr; rest = &Rest(*rest)) {
    if (rest != &list) Write(" ");
    Print(First(*rest), depth);
  }
  if (*rest) {
    Write(" . ");
    Print(*rest, depth);
  }
  Write(")");
}

Value Runtime::Fail(const char* message) {
  if (!failed()) error_ = message;
  return nullptr;
}

Value Runtime::Fail(const char* message, const Value& culprit) {
  if (!failed()) {
    has_culprit_ = true;
    culprit_ = culprit;
  }
  return Fail(message);
}

void Runtime::ReportError() {
  Write("error: ");
  Write(error_);
  if (has_culprit_) {
    Write(": ");
    Print(culprit_);
  }
  Write("\n");
  error_ = nullptr;
  has_culprit_ = false;
  culprit_ = nullptr;
}

}  // namespace lisp
