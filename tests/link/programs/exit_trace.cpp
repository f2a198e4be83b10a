// Prints each step of `exit`, with few enough entries for any stock library.

#include <cstdio>
#include <cstdlib>

#include "board.hpp"

extern "C" int on_exit(void (*function)(int, void*), void* argument);

namespace {

struct Traced {
  ~Traced() { board::Print(name, "\n"); }
  const char* name;
};

Traced first{"first global"};
Traced pair[2] = {{"element 0"}, {"element 1"}};
char on_exit_name[] = "on_exit";

[[gnu::destructor]] void FiniArrayEntry() { board::Print("fini_array\n"); }

void ReportStatus(int status, void* name) {
  board::Print(static_cast<char*>(name), " ", status, "\n");
}

void RegisterDuringExit() {
  board::Print("atexit\n");
  std::atexit([] { board::Print("registered during exit\n"); });
}

}  // namespace

int main() {
  std::atexit(RegisterDuringExit);
  static Traced local{"local"};
  on_exit(ReportStatus, on_exit_name);

  static char buffer[32];
  std::setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  std::fputs("stdout\n", stdout);
  std::exit(7);
}
