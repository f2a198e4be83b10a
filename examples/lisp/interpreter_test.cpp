#include "interpreter.hpp"

#include "test.hpp"

namespace {

char printed[200];
std::size_t length;

// An interpreter in a heap of its own, which holds as many objects on a host as on a board.
class Session {
 public:
  bool Prints(std::string_view source, std::string_view expected) {
    length = 0;
    const bool is_error = expected.rfind("error: ", 0) == 0;
    return interpreter_.Run(source) != is_error && std::string_view(printed, length) == expected;
  }

 private:
  tenure::Heap<4096 * sizeof(void*)> heap_;
  lisp::Interpreter interpreter_{[](char character) { printed[length++] = character; }};
};

void CheckLanguage(Session& lisp) {
  EXPECT_TRUE(lisp.Prints("(print (cons (* -6 7) '(a (b) ()))) ; (print 1)", "(-42 a (b) ())\n"));
  EXPECT_TRUE(lisp.Prints("(print (cons (remainder 17 5) car))", "(2 . <function>)\n"));
  EXPECT_TRUE(lisp.Prints(R"(
      (define (counter n) (lambda () (set! n (+ n 1))))
      (define a (counter 0))
      (define b (counter 10))
      (a) (b) (print (a)) (print (b)))",
                          "2\n12\n"));
  EXPECT_TRUE(lisp.Prints(R"(
      (define (map f list) (if (null? list) '() (cons (f (car list)) (map f (cdr list)))))
      (define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
      (print (map fib '(1 3 5))))",
                          "(1 2 5)\n"));
}

TEST(Lisp, Evaluates) {
  Session lisp;
  CheckLanguage(lisp);
}

#ifdef LISP_STRESS
TEST(Lisp, EvaluatesWhileEverythingMoves) {
  Session lisp;
  tenure::GC::SetStress(true);
  CheckLanguage(lisp);
  EXPECT_GT(tenure::GC::GetStats().generations[1].collections, 500U);
  EXPECT_TRUE(tenure::GC::Verify());
}
#endif

TEST(Lisp, TailCallsAndCyclicScopesLeaveNothingBehind) {
  Session lisp;
  EXPECT_TRUE(lisp.Prints(R"(
      (define (sum n total) (define (self) self) (if (= n 0) total (sum (- n 1) (+ total n)))))",
                          ""));
  tenure::GC::Collect();
  const std::size_t objects = tenure::GC::GetStats().objects;
  EXPECT_TRUE(lisp.Prints("(print (sum 500 0))", "125250\n"));
  tenure::GC::Collect();
  EXPECT_EQ(tenure::GC::GetStats().objects, objects);
}

TEST(Lisp, SurvivesRunawayRecursion) {
  Session lisp;
  EXPECT_TRUE(lisp.Prints("(define (f n) (+ 1 (f n))) (f 0)", "error: out of memory\n"));
  EXPECT_TRUE(lisp.Prints("(print (+ 1 2))", "3\n"));
  EXPECT_TRUE(tenure::GC::Verify());
}

TEST(Lisp, BoundsNesting) {
  Session lisp;
  EXPECT_TRUE(lisp.Prints("(a (a (a (a (a (a (a (a (a (a (a (a (a (a (a (a (a (a",
                          "error: lists are nested too deeply\n"));
  EXPECT_TRUE(lisp.Prints(R"(
      (define (wrap n x) (if (= n 0) x (wrap (- n 1) (cons x '()))))
      (print (wrap 30 1)))",
                          "((((((((((((((((...))))))))))))))))\n"));
}

TEST(Lisp, ExplainsBadInput) {
  Session lisp;
  EXPECT_TRUE(lisp.Prints("(print 1", "error: the input ends inside an expression\n"));
  EXPECT_TRUE(lisp.Prints("'", "error: the input ends inside an expression\n"));
  EXPECT_TRUE(lisp.Prints(")", "error: unexpected )\n"));
  EXPECT_TRUE(lisp.Prints("2147483648", "error: too large for 32 bits: 2147483648\n"));
  EXPECT_TRUE(lisp.Prints("(* 65536 32768)", "error: integer overflow\n"));
  EXPECT_TRUE(lisp.Prints("(remainder 1 0)", "error: division by zero\n"));
  EXPECT_TRUE(lisp.Prints("(print x) (print 1)", "error: undefined variable: x\n"));
  EXPECT_TRUE(lisp.Prints("(set! x 1)", "error: undefined variable: x\n"));
  EXPECT_TRUE(lisp.Prints("(+ 1 'a)", "error: not a number: a\n"));
  EXPECT_TRUE(lisp.Prints("(car '())", "error: not a pair: ()\n"));
  EXPECT_TRUE(lisp.Prints("(1 2)", "error: not a function: 1\n"));
  EXPECT_TRUE(lisp.Prints("(car 1 2)", "error: wrong number of arguments: (1 2)\n"));
  EXPECT_TRUE(lisp.Prints("((lambda (x) x))", "error: wrong number of arguments: ()\n"));
  EXPECT_TRUE(lisp.Prints("(if 1 2)", "error: bad syntax: (if 1 2)\n"));
  EXPECT_TRUE(lisp.Prints("(define 1 2)", "error: bad syntax: (define 1 2)\n"));
  EXPECT_TRUE(lisp.Prints("(lambda (1) 2)", "error: not a list of parameters: (1)\n"));
}

}  // namespace
