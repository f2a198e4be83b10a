// The hooks through which C++ that never allocates still links `malloc` or the unwinder. They share
// one object file and are strong, so that a stock version beside them is a link error. They are
// `used` because link-time optimisation sees neither the libraries' calls nor those that it has yet
// to generate.

#include <cstddef>
#include <new>

#include "../port/linker_warning.hpp"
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

namespace std {

// The stock `operator new` wins over forbidden.cpp when only libstdc++ itself calls it, or when
// libstdc++ comes first. It needs `get_new_handler`, whose object file also defines `nothrow`: this
// definition makes that link fail too.
[[gnu::used]] const nothrow_t nothrow{};
TENURE_LINKER_WARNING("_ZSt15get_new_handlerv",
                      "tenure::no_heap: operator new is forbidden in an image without a heap");

// libstdc++'s headers call these where they would throw. The fault's address is the message.
#define TENURE_LIBRARY_ERROR(signature, text) \
  [[gnu::used]] void signature { Fail(Fault::kLibraryError, text); }

TENURE_LIBRARY_ERROR(__throw_bad_alloc(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_array_new_length(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_cast(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_exception(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_function_call(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_typeid(), nullptr)
TENURE_LIBRARY_ERROR(__throw_system_error(int), nullptr)
TENURE_LIBRARY_ERROR(__throw_domain_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_invalid_argument(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_length_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_logic_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_out_of_range(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_out_of_range_fmt(const char* format, ...), format)
TENURE_LIBRARY_ERROR(__throw_overflow_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_range_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_runtime_error(const char* what), what)
TENURE_LIBRARY_ERROR(__throw_underflow_error(const char* what), what)
TENURE_LIBRARY_ERROR(__glibcxx_assert_fail(const char*, int, const char*,
                                           const char* check) noexcept,
                     check)

[[gnu::used]] void terminate() noexcept { Fail(Fault::kTerminate); }

}  // namespace std

extern "C" {

[[gnu::used]] void __cxa_pure_virtual() { Fail(Fault::kPureVirtualCall); }
[[gnu::used]] void __cxa_deleted_virtual() { Fail(Fault::kPureVirtualCall); }

TENURE_LIBRARY_ERROR(__cxa_bad_cast(), nullptr)
TENURE_LIBRARY_ERROR(__cxa_bad_typeid(), nullptr)
TENURE_LIBRARY_ERROR(__cxa_throw_bad_array_new_length(), nullptr)

// newlib's `abort` allocates a signal table, and its `assert` a stream buffer.
[[gnu::used]] void abort() { Fail(Fault::kTerminate); }

// This one is weak because many SDKs have their own. The stock one still cannot win: its object
// file also defines `__assert`.
[[gnu::used, gnu::weak]] void __assert_func(const char*, int, const char*, const char* check) {
  Fail(Fault::kTerminate, check);
}
[[gnu::used]] void __assert(const char*, int, const char* check) { Fail(Fault::kTerminate, check); }

// A `throw` starts here, and forbidden.cpp sees to it that nothing would have caught it.
[[gnu::used]] void* __cxa_allocate_exception(std::size_t) { Fail(Fault::kTerminate); }
[[gnu::used]] void __cxa_rethrow() { Fail(Fault::kTerminate); }

// So no exception is ever in flight, and these never run. Code built with exceptions refers to them
// all the same, and parts of libgcc and libstdc++ are always built so.
[[gnu::used]] void __cxa_throw(void*, void*, void (*)(void*)) { Fail(Fault::kTerminate); }
[[gnu::used]] void __cxa_free_exception(void*) { Fail(Fault::kTerminate); }
[[gnu::used]] void* __cxa_begin_catch(void*) { Fail(Fault::kTerminate); }
[[gnu::used]] void __cxa_call_terminate(void*) { Fail(Fault::kTerminate); }
[[gnu::used]] void __cxa_call_unexpected(void*) { Fail(Fault::kTerminate); }
[[gnu::used]] void _Unwind_Resume(void*) { Fail(Fault::kTerminate); }
[[gnu::used]] void __cxa_end_cleanup() { Fail(Fault::kTerminate); }
[[gnu::used]] void __gxx_personality_v0() { Fail(Fault::kTerminate); }
[[gnu::used, gnu::alias("__gxx_personality_v0")]] void __gcc_personality_v0();
[[gnu::used]] void __aeabi_unwind_cpp_pr0() { Fail(Fault::kTerminate); }
[[gnu::used, gnu::alias("__aeabi_unwind_cpp_pr0")]] void __aeabi_unwind_cpp_pr1();
[[gnu::used, gnu::alias("__aeabi_unwind_cpp_pr0")]] void __aeabi_unwind_cpp_pr2();

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] void tenure_no_heap_anchor() {}

}  // extern "C"
