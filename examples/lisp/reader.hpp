#ifndef TENURE_EXAMPLES_LISP_READER_HPP_
#define TENURE_EXAMPLES_LISP_READER_HPP_

#include "runtime.hpp"

namespace lisp {

/// Turns text into integers, symbols and lists. 'x is (quote x), and ; starts a comment.
class Reader {
 public:
  Reader(Runtime& runtime, std::string_view source) : runtime_(runtime), text_(source) {}

  /// Skips blanks and comments, and says whether anything follows.
  bool HasMore();

  /// The next expression. It means nothing if the runtime has failed.
  Value Read(int depth = 0);

 private:
  bool Accept(char character);
  Value ReadList(int depth);
  Value ReadAtom();

  Runtime& runtime_;
  std::string_view text_;
};

}  // namespace lisp

#endif  // TENURE_EXAMPLES_LISP_READER_HPP_
