// The Lisp's objects. They are plain structs: the collector finds their Pointers by itself.

#ifndef TENURE_EXAMPLES_LISP_VALUE_HPP_
#define TENURE_EXAMPLES_LISP_VALUE_HPP_

#include <cstdint>
#include <string_view>
#include <tenure/containers/string.hpp>
#include <tenure/gc.hpp>

namespace lisp {

using tenure::Pointer;

enum class Kind : std::uint8_t { kNumber, kSymbol, kPair, kClosure, kPrimitive };
enum class Form : std::uint8_t { kCall, kQuote, kIf, kLambda, kDefine, kSet };

struct Object {
  Kind kind;
};

/// Null is the empty list, which is also the only false value.
using Value = Pointer<Object>;

template <Kind kOwn>
struct Tagged : Object {
  static constexpr Kind kKind = kOwn;
  Tagged() : Object{kOwn} {}
};

struct Number : Tagged<Kind::kNumber> {
  explicit Number(std::int32_t number) : value(number) {}

  std::int32_t value;
};

struct Symbol : Tagged<Kind::kSymbol> {
  Form form = Form::kCall;  // What a list that starts with this symbol means.
  bool is_defined = false;
  Value global;
  tenure::String name;
};

struct Pair : Tagged<Kind::kPair> {
  Pair(const Value& head, const Value& tail) : first(head), rest(tail) {}

  Value first, rest;
};

/// The variables of one call, as two lists of the same length.
struct Scope {
  Value names, values;
  Pointer<Scope> outer;
};

/// A function that is defined inside another makes a cycle: its scope holds it.
struct Closure : Tagged<Kind::kClosure> {
  Closure(const Value& definition, const Pointer<Scope>& home) : code(definition), scope(home) {}

  Value code;  // (parameters body...)
  Pointer<Scope> scope;
};

class Runtime;

struct Primitive : Tagged<Kind::kPrimitive> {
  using Function = Value (*)(Runtime& runtime, const Value& a, const Value& b);
  Primitive(std::uint8_t count, Function body) : arity(count), function(body) {}

  std::uint8_t arity;
  Function function;
};

/// The object if it is a `T`, or else null. Keep the result only in a local.
template <typename T>
T* As(const Value& value) {
  return value && value->kind == T::kKind ? static_cast<T*>(value.get()) : nullptr;
}

/// These two need a pair.
inline Value& First(const Value& pair) { return static_cast<Pair&>(*pair).first; }
inline Value& Rest(const Value& pair) { return static_cast<Pair&>(*pair).rest; }

/// The number of elements, or -1 for anything but a list.
inline int Length(const Value& list) {
  int length = 0;
  const Value* rest = &list;
  for (; As<Pair>(*rest) != nullptr; rest = &Rest(*rest)) ++length;
  return *rest ? -1 : length;
}

/// Reverses a list in place.
inline Value Reverse(Value list) {
  Value reversed;
  while (list) {
    Value rest = Rest(list);
    Rest(list) = reversed;
    reversed = list;
    list = rest;
  }
  return reversed;  // NOLINT(clang-analyzer-core.StackAddressEscape): it is the caller's object.
}

}  // namespace lisp

#endif  // TENURE_EXAMPLES_LISP_VALUE_HPP_
