#include "runtime.hpp"

#include <algorithm>
#include <charconv>

namespace lisp {

Value Runtime::Cons(const Value& first, const Value& rest) { return New<Pair>(first, rest); }

Pointer<Symbol> Runtime::Intern(std::string_view name) {
  for (Pointer<Symbol> symbol = symbols_; symbol; symbol = symbol->next) {
    if (symbol->text() == name) return symbol;
  }
  const Pointer<char[]> text = tenure::TryMakeArray<char>(name.size());
  Count(text != nullptr);
  const Pointer<Symbol> symbol = New<Symbol>();
  if (!text || !symbol) return nullptr;

  std::copy(name.begin(), name.end(), text.data());
  symbol->name = text;
  symbol->next = symbols_;
  return symbols_ = symbol;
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
    Write(symbol->text());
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
