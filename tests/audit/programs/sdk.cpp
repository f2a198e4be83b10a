// A global and a local static, in firmware with the traits of vendors' SDKs that a test defines.
// Each destructor prints its object's name.

#include <cstdlib>

#include "board.hpp"
#include "tenure/atexit.hpp"

namespace {

struct Driver {
  explicit Driver(const char* text) : name(text) { board::Print(""); }
  ~Driver() { board::Print(name, " "); }
  const char* name;
};

Driver global("global");

}  // namespace

#if defined(OWN_EXIT)
extern "C" [[gnu::noinline, gnu::used]] void exit(int status) { board::Exit(status); }
#elif defined(WRAPPED_EXIT)
extern "C" [[gnu::noinline, gnu::used]] void __wrap_exit(int status) {
  tenure::Finalize();
  board::Exit(status);
}
#elif defined(EXIT_THROUGH_FINI_ARRAY)  // As picolibc's, from 1.8.10.
extern "C" void __libc_fini_array();
extern "C" [[gnu::noinline, gnu::used]] void exit(int status) {
  __libc_fini_array();
  board::Exit(status);
}
#endif

int main() {
  static const Driver local("local");
#ifdef FINALIZE
  tenure::Finalize();
#endif
  return 0;
}
