// The ways a program ends. -DSHUTDOWN=<function> chooses one.

#include <cstdlib>

#include "board.hpp"
#include "tenure/atexit.hpp"

#ifndef SHUTDOWN
#define SHUTDOWN Exit
#endif

extern "C" {
void __cxa_finalize(void* module);
void __libc_fini_array();
}

inline void Exit() { std::exit(0); }

inline void FinalizeThenExit() {
  tenure::Finalize();
  std::exit(0);
}

// As Arm's own C library does.
inline void OnlyCxaFinalize() { __cxa_finalize(nullptr); }

// As picolibc does from 1.8.10.
inline void OnlyFiniArray() { __libc_fini_array(); }

int main() {
  SHUTDOWN();
  board::Exit(0);
}
