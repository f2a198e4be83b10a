#include "reader.hpp"

#include <algorithm>
#include <charconv>

namespace lisp {

bool Reader::HasMore() {
  for (;;) {
    text_.remove_prefix(std::min(text_.find_first_not_of(" \t\r\n"), text_.size()));
    if (!Accept(';')) return !text_.empty();
    text_.remove_prefix(std::min(text_.find('\n'), text_.size()));
  }
}

bool Reader::Accept(char character) {
  if (text_.empty() || text_.front() != character) return false;
  text_.remove_prefix(1);
  return true;
}

Value Reader::Read(int depth) {
  if (!HasMore()) return runtime_.Fail("the input ends inside an expression");
  if (depth > kMaxNesting) return runtime_.Fail("lists are nested too deeply");
  if (Accept(')')) return runtime_.Fail("unexpected )");
  if (Accept('(')) return ReadList(depth + 1);
  if (!Accept('\'')) return ReadAtom();
  const Value quoted = runtime_.Cons(Read(depth + 1), nullptr);
  return runtime_.Cons(runtime_.Intern("quote"), quoted);
}

Value Reader::ReadList(int depth) {
  Value items;
  while (!runtime_.failed() && !(HasMore() && Accept(')'))) {
    items = runtime_.Cons(Read(depth), items);
  }
  return Reverse(items);
}

Value Reader::ReadAtom() {
  std::string_view word = text_;
  word.remove_suffix(word.size() - std::min(word.find_first_of(" \t\r\n()';"), word.size()));
  text_.remove_prefix(word.size());

  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end != word.data() + word.size()) return runtime_.Intern(word);
  if (error != std::errc()) return runtime_.Fail("too large for 32 bits", runtime_.Intern(word));
  return runtime_.New<Number>(number);
}

}  // namespace lisp
