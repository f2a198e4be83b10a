// The Lisp interpreter of examples/lisp as a workload. It is written for Tenure alone.

#include <string_view>

#include "../../examples/lisp/interpreter.hpp"
#include "../allocators/tenure_heap.hpp"
#include "../workload.hpp"

namespace bench {

// It prints from the depths of each recursion, which is where a census finds the most alive.
inline constexpr std::string_view kLispProgram = R"lisp(
(define (numbers count seed)
  (if (= count 0) (print '())
      (cons seed (numbers (- count 1) (remainder (+ (* seed 75) 74) 65537)))))
(define (insert tree n)
  (if (null? tree) (cons n (cons '() '()))
      (if (< n (car tree))
          (cons (car tree) (cons (insert (car (cdr tree)) n) (cdr (cdr tree))))
          (cons (car tree) (cons (car (cdr tree)) (insert (cdr (cdr tree)) n))))))
(define (fold f result list) (if (null? list) result (fold f (f result (car list)) (cdr list))))
(define (flatten tree rest)
  (if (null? tree) rest
      (flatten (car (cdr tree)) (cons (print (car tree)) (flatten (cdr (cdr tree)) rest)))))
(define sorted (flatten (fold insert '() (numbers 80 1)) '()))

(define (attacks? row distance queens)
  (if (null? queens) '()
      (if (= (car queens) row) 1
          (if (= (car queens) (+ row distance)) 1
              (if (= (car queens) (- row distance)) 1
                  (attacks? row (+ distance 1) (cdr queens)))))))
(define (place n left queens)
  (define (try row ways)
    (if (= row 0) ways
        (try (- row 1)
             (if (attacks? row 1 queens) ways (+ ways (place n (- left 1) (cons row queens)))))))
  (if (= left 0) (if (print queens) 1 0) (try n 0)))
(print (cons (place 5 5 '()) sorted))
)lisp";

inline Outcome Lisp() {
  static U32 sum;
  sum = 0;
  lisp::Interpreter interpreter([](char character) {
    sum = 31 * sum + static_cast<U32>(character);
    if (character == '\n' && request.census_every != 0) TakeCensus();
  });
  if (!interpreter.Run(kLispProgram)) OutOfMemory();  // The program has no other error.
  return {interpreter.allocations(), sum};
}

inline constexpr Workload kWorkloads[] = {{Lisp, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
