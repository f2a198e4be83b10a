// What compilers and C libraries call. These share one object file and are strong, so that a second
// definition of any of them is a link error and never half of each. They are `used` because
// link-time optimisation cannot see the C library's calls.

#include "../port/fini_array.hpp"
#include "../port/opaque.hpp"
#include "registry.hpp"
#include "tenure/atexit.hpp"
#include "thread_locals.hpp"

using Handler = void (*)(void*);

extern "C" {

TENURE_OPAQUE int __cxa_atexit(Handler destructor, void* object, void* module) {
  return tenure::RegisterAtexit(destructor, object, module);
}

TENURE_OPAQUE int __aeabi_atexit(void* object, Handler destructor, void* module) {
  return tenure::RegisterAtexit(destructor, object, module);
}

// Under the Arm procedure call standard the function may ignore its argument, which is there to
// give a fault its address.
TENURE_OPAQUE int atexit(void (*function)()) {
  return tenure::RegisterAtexit(reinterpret_cast<Handler>(function),
                                reinterpret_cast<void*>(function));
}

TENURE_OPAQUE int on_exit(void (*function)(int, void*), void* argument) {
  const auto erased = reinterpret_cast<void (*)()>(function);
  return tenure::RegisterAtexit(reinterpret_cast<Handler>(erased), argument,
                                tenure::internal::OnExitModule());
}

// This one is weak, because firmware with thread_locals may have brought its own. The audit says
// whose was linked. The section lets --gc-sections drop it after link-time optimisation too.
[[gnu::weak, gnu::section(".text.__cxa_thread_atexit")]] TENURE_OPAQUE int __cxa_thread_atexit(
    Handler destructor, void* object, void* /*module*/) {
  return tenure::internal::RegisterThreadLocal(destructor, object);
}

[[gnu::used]] void __cxa_finalize(void* module) { tenure::Finalize(module); }

// The `exit` of newlib, newlib-nano and picolibc 1.8 calls this, and never `__cxa_finalize`.
[[gnu::used]] void __call_exitprocs(int status, void* module) {
  tenure::internal::RunAtexitEntries(status, module);
}

// Start files define this. It is weak for programs that link without them.
[[gnu::weak, gnu::used]] void* __dso_handle;

// An installed library forces this object into the link by asking for this name. It refers to
// nothing, so that --gc-sections still drops what the program does not use.
[[gnu::used]] void tenure_atexit_anchor() {}

}  // extern "C"

TENURE_PROBE_FINI_ARRAY;

#if TENURE_FINI_ARRAY_ONEXIT
namespace {

void FinalizeEverything() { tenure::internal::RunAtexitEntries(0, nullptr); }

// From picolibc 1.8.10, `exit` only walks .fini_array, and its linker script puts this section
// last.
[[gnu::used, gnu::section(".fini_array_onexit")]] void (*const kOnExit)() = FinalizeEverything;

}  // namespace
#endif
