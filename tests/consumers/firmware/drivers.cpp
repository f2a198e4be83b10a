// More statics than any stock library holds. The program's exit status is the number that were
// destroyed in their turn. Nothing here names Tenure, so only the link decides. The
// virtual destructor and the local static each link a heap without it.

#include <cstdlib>

namespace {

int constructed = 0;
int destroyed = 0;

class Driver {
 public:
  Driver() : number_(++constructed) {}
  virtual ~Driver() {
    if (number_ == constructed - destroyed) ++destroyed;
    if (number_ == 1) std::_Exit(destroyed);
  }

 private:
  int number_;
};

#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9

Driver TEN(a), TEN(b), TEN(c), TEN(d), TEN(e);

}  // namespace

int DriverCount() {
  static const int count = constructed;
  return count;
}
