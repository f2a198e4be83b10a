#ifndef TENURE_EXAMPLES_LISP_PRIMITIVES_HPP_
#define TENURE_EXAMPLES_LISP_PRIMITIVES_HPP_

#include "runtime.hpp"

namespace lisp {

/// Defines + - * remainder = < cons car cdr null? and print.
void DefinePrimitives(Runtime& runtime);

}  // namespace lisp

#endif  // TENURE_EXAMPLES_LISP_PRIMITIVES_HPP_
