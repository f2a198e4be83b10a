// Shuts down by hand, and so needs nothing of the pool.

#include "tenure/no_destructor.hpp"

#include "board.hpp"

namespace {

class Uart {
 public:
  explicit Uart(int baud) { board::Print("open ", baud, "\n"); }
  ~Uart() { board::Print("close\n"); }
  void Write(const char* text) { board::Print(text); }
};

}  // namespace

tenure::NoDestructor<Uart> console(115200);

int main() {
  console->Write("hello\n");
  console.Destroy();  // Optional.
}
