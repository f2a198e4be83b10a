// Runs a Lisp program that allocates thousands of times the size of its heap.

#include <tenure/gc.hpp>

#include "board.hpp"
#include "interpreter.hpp"

namespace {

constexpr std::string_view kProgram = R"lisp(
(define (show label value) (print (cons label (cons value '()))))

; Counts the ways to place n queens. Each call of `place` leaves a cycle behind: its scope holds
; `try`, and `try` holds that scope.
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
  (if (= left 0) 1 (try n 0)))
(show 'eight-queens (place 8 8 '()))

; A generator: a closure that keeps its place between calls.
(define (primes n)
  (define (prime? divisor)
    (if (< n (* divisor divisor)) 1
        (if (= (remainder n divisor) 0) '() (prime? (+ divisor 1)))))
  (define (next) (set! n (+ n 1)) (if (prime? 2) n (next)))
  next)
(define (nth count next) (if (= count 1) (next) ((lambda () (next) (nth (- count 1) next)))))
(show 'hundredth-prime (nth 100 (primes 1)))
)lisp";

tenure::Heap<16 * 1024> heap;

void PutCharacter(char character) {
  const char text[] = {character, '\0'};
  board::Write(text);
}

}  // namespace

int main() {
  board::Print("A Lisp in a heap of ", sizeof heap, " bytes\n\n");
  lisp::Interpreter interpreter(PutCharacter);
  if (!interpreter.Run(kProgram)) return 1;

  const tenure::HeapStats stats = tenure::GC::GetStats();
  const std::size_t full = stats.generations[1].collections;
  board::Print("\n  allocations       ", interpreter.allocations(), "\n");
  board::Print("  collections       ", stats.generations[0].collections - full, " young, ", full,
               " full\n");
  board::Print("  peak              ", stats.peak_bytes, " bytes, garbage included\n");
  tenure::GC::Collect();
  board::Print("  still reachable   ", tenure::GC::GetStats().used_bytes, " bytes\n");
}
