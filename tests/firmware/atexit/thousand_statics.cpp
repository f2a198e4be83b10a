// `exit` destroys 1,000 separate statics, newest first. Only the last destructor reports success.

#include <cstdlib>

#include "board.hpp"
#include "tenure/atexit.hpp"

TENURE_ATEXIT_POOL(1001);  // newlib's start files take one.

namespace {

int constructed = 0;
int alive = 0;

class Numbered {
 public:
  [[gnu::noinline]] Numbered() : number_(++constructed) { ++alive; }
  ~Numbered() {
    if (number_ != alive--) {
      board::Print("FAILED: number ", number_, " was destroyed out of turn\n");
      board::Exit(1);
    }
    if (alive == 0) board::Exit(constructed == 1000 ? 0 : 1);
  }

 private:
  int number_;
};

#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
#define HUNDRED(n)                                                                        \
  TEN(n##0), TEN(n##1), TEN(n##2), TEN(n##3), TEN(n##4), TEN(n##5), TEN(n##6), TEN(n##7), \
      TEN(n##8), TEN(n##9)

Numbered HUNDRED(a), HUNDRED(b), HUNDRED(c), HUNDRED(d), HUNDRED(e);
Numbered HUNDRED(f), HUNDRED(g), HUNDRED(h), HUNDRED(i), HUNDRED(j);

}  // namespace

int main() { std::exit(2); }
