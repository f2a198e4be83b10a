#include "primitives.hpp"

namespace lisp {
namespace {

Value Truth(Runtime& runtime, bool condition) {
  if (!condition) return nullptr;
  return runtime.New<Number>(1);
}

Value Calculate(Runtime& runtime, char operation, const Value& a, const Value& b) {
  if (As<Number>(a) == nullptr) return runtime.Fail("not a number", a);
  if (As<Number>(b) == nullptr) return runtime.Fail("not a number", b);
  const std::int32_t x = As<Number>(a)->value;
  const std::int32_t y = As<Number>(b)->value;

  std::int64_t result = x;
  switch (operation) {
    case '=':
      return Truth(runtime, x == y);
    case '<':
      return Truth(runtime, x < y);
    case '+':
      result += y;
      break;
    case '-':
      result -= y;
      break;
    case '*':
      result *= y;
      break;
    default:
      if (y == 0) return runtime.Fail("division by zero");
      result %= y;
  }
  if (result < INT32_MIN || result > INT32_MAX) return runtime.Fail("integer overflow");
  return runtime.New<Number>(static_cast<std::int32_t>(result));
}

template <char kOperation>
Value Arithmetic(Runtime& runtime, const Value& a, const Value& b) {
  return Calculate(runtime, kOperation, a, b);
}

template <Value Pair::* kPart>
Value Part(Runtime& runtime, const Value& value, const Value& /*unused*/) {
  const Pair* pair = As<Pair>(value);
  return pair != nullptr ? pair->*kPart : runtime.Fail("not a pair", value);
}

Value Cons(Runtime& runtime, const Value& a, const Value& b) { return runtime.Cons(a, b); }

Value IsNull(Runtime& runtime, const Value& value, const Value& /*unused*/) {
  return Truth(runtime, !value);
}

Value PrintLine(Runtime& runtime, const Value& value, const Value& /*unused*/) {
  runtime.Print(value);
  runtime.Write("\n");
  return value;
}

constexpr struct {
  const char* name;
  std::uint8_t arity;
  Primitive::Function function;
} kPrimitives[] = {
    {"+", 2, Arithmetic<'+'>},
    {"-", 2, Arithmetic<'-'>},
    {"*", 2, Arithmetic<'*'>},
    {"remainder", 2, Arithmetic<'%'>},
    {"=", 2, Arithmetic<'='>},
    {"<", 2, Arithmetic<'<'>},
    {"cons", 2, Cons},
    {"car", 1, Part<&Pair::first>},
    {"cdr", 1, Part<&Pair::rest>},
    {"null?", 1, IsNull},
    {"print", 1, PrintLine},
};

}  // namespace

void DefinePrimitives(Runtime& runtime) {
  for (const auto& [name, arity, function] : kPrimitives) {
    const Pointer<Symbol> symbol = runtime.Intern(name);
    if (!symbol) return;
    symbol->global = runtime.New<Primitive>(arity, function);
    symbol->is_defined = true;
  }
}

}  // namespace lisp
