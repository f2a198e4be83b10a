// Startup as chip vendors write it: no start files, and no `exit` after `main`.

#include "reset.hpp"

extern "C" {

extern std::uint32_t __bss_start__[], __bss_end__[];
void __libc_init_array();

[[gnu::used]] void _init() {}
[[gnu::used]] void _fini() {}

[[gnu::used]] void PrepareRuntime() {
  board::PrepareCore();
  for (volatile std::uint32_t* word = __bss_start__; word < __bss_end__; ++word) *word = 0;
  __libc_init_array();
}

[[gnu::used]] void ReportStatus(int status) { board::Exit(status); }

// C++ may not call `main`, so this is assembly, as vendors' startup files are.
[[gnu::naked]] void Reset_Handler() {
  asm volatile("bl PrepareRuntime\n bl main\n bl ReportStatus");
}

}  // extern "C"
