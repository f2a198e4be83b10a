// Runs start-up code more often than the start files do. It prints the most entries in use.

#include "board.hpp"
#include "tenure/atexit.hpp"

extern "C" {
void __libc_init_array();
int __cxa_atexit(void (*destructor)(void*), void* object, void* module);
extern void* __dso_handle;
int Main() asm("main");  // C++ may not call `main`, and C may.
}

volatile int restarts = 2;

struct Driver {
  ~Driver() { restarts = 0; }
} driver;

int Main() {
#ifdef MAIN
  __cxa_atexit([](void*) { restarts = 0; }, nullptr, &__dso_handle);
  restarts = restarts - 1;
  if (restarts > 0) Main();
#else
  for (int i = 0; i < restarts; ++i) __libc_init_array();
#endif
  board::Print(tenure::GetAtexitStats().peak, " ");
  return 0;
}
