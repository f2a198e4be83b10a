// More statics than any stock library holds. Nothing here names Tenure, so only the link decides
// whether they are all destroyed. Each prints its number.

#include "board.hpp"

namespace {

int constructed = 0;

class Numbered {
 public:
  Numbered() : number_(++constructed) {}
  ~Numbered() { board::Print(number_, " "); }

 private:
  int number_;
};

#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9

Numbered TEN(a), TEN(b), TEN(c), TEN(d);

}  // namespace
