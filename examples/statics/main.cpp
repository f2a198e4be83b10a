// A hundred static objects with destructors. The stock and the Tenure image share this file.

#include "board.hpp"

namespace {

int constructed = 0;

class Device {
 public:
  Device() : number_(++constructed) { board::Print("constructed ", number_, "\n"); }
  ~Device() { board::Print("destroyed ", number_, "\n"); }

 private:
  int number_;
};

// Separate objects, because an array registers only one destructor.
#define TEN(n) n##0, n##1, n##2, n##3, n##4, n##5, n##6, n##7, n##8, n##9
Device TEN(a), TEN(b), TEN(c), TEN(d), TEN(e), TEN(f), TEN(g), TEN(h), TEN(i), TEN(j);

}  // namespace

int main() { return 0; }
