// The hooks through which C++ that never allocates still links `malloc`, beyond those of
// tenure::no_unwind. They are strong and `used` for the same reasons as those.

#include <cstddef>
#include <cstdlib>
#include <new>

#include "../port/link_conflict.hpp"
#include "tenure/internal/fail.hpp"

using tenure::Fault;
using tenure::internal::Fail;

// Every class with a virtual destructor refers to one of these.
#define TENURE_DELETE(...)                                          \
  [[gnu::used]] void operator __VA_ARGS__ noexcept {                \
    if (object != nullptr) Fail(Fault::kDeleteWithoutHeap, object); \
  }

TENURE_DELETE(delete(void* object))
TENURE_DELETE(delete(void* object, std::size_t))
TENURE_DELETE(delete(void* object, std::align_val_t))
TENURE_DELETE(delete(void* object, std::size_t, std::align_val_t))
TENURE_DELETE(delete(void* object, const std::nothrow_t&))
TENURE_DELETE(delete(void* object, std::align_val_t, const std::nothrow_t&))
TENURE_DELETE(delete[] (void* object))
TENURE_DELETE(delete[] (void* object, std::size_t))
TENURE_DELETE(delete[] (void* object, std::align_val_t))
TENURE_DELETE(delete[] (void* object, std::size_t, std::align_val_t))
TENURE_DELETE(delete[] (void* object, const std::nothrow_t&))
TENURE_DELETE(delete[] (void* object, std::align_val_t, const std::nothrow_t&))

// The stock `operator new` wins over forbidden.cpp when only libstdc++ itself calls it, or when
// libstdc++ comes first. It needs `get_new_handler`, whose object file also defines `std::nothrow`:
// this definition makes that link fail too.
TENURE_DEFINE_EXCLUSIVELY("_ZSt7nothrow", "operator_new_is_forbidden_in_an_image_without_a_heap");

extern "C" {

// newlib's `abort` allocates a signal table, and its `assert` a stream buffer.
[[gnu::used]] void abort() { Fail(Fault::kTerminate); }

// These two are weak because many SDKs have their own. newlib's still cannot win: its object file
// also defines `__assert`. picolibc calls the second where it keeps no text.
[[gnu::used, gnu::weak]] void __assert_func(const char*, int, const char*, const char* check) {
  Fail(Fault::kTerminate, check);
}
[[gnu::used, gnu::weak]] void __assert_no_args() { Fail(Fault::kTerminate); }

#ifdef __PICOLIBC__
[[gnu::used]] void __assert(const char* check, const char*, int) { Fail(Fault::kTerminate, check); }
#else
[[gnu::used]] void __assert(const char*, int, const char* check) { Fail(Fault::kTerminate, check); }
#endif

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] void tenure_no_heap_anchor() {}

}  // extern "C"
