// The hooks through which C++ that throws nothing still links the unwinder and the demangler.
//
// They share one object file and are strong, so that a stock version beside them is a link error.
// For the same reason each stock object file is replaced whole: a program that wanted one of its
// other functions would bring it in. Those others are weak, so that a program may have its own.
// All are `used` because link-time optimisation sees neither the libraries' calls nor those that it
// has yet to generate.

#include <cstddef>
#include <exception>
#include <utility>

#include "tenure/internal/fail.hpp"

namespace {

using tenure::Fault;
using tenure::internal::Fail;

std::terminate_handler chosen_handler = nullptr;

// The handler is called once, in case it terminates too.
[[noreturn]] void Terminate() {
  if (const auto handler = std::exchange(chosen_handler, nullptr)) handler();
  Fail(Fault::kTerminate);
}

[[noreturn, gnu::always_inline]] inline void Unreachable() { Fail(Fault::kTerminate); }

constexpr int kUnwindFailure = 9;  // _URC_FAILURE

}  // namespace

// The fault's address is the message.
#define TENURE_LIBRARY_ERROR(signature, text) \
  [[gnu::used]] void signature { Fail(Fault::kLibraryError, text); }

// Defines a function by its symbol alone. Under the Arm procedure call standard it may ignore its
// arguments, and a caller that expects no result ignores one.
#define TENURE_DEFINE(attributes, symbol, body)        \
  attributes int Hook##symbol() noexcept asm(#symbol); \
  int Hook##symbol() noexcept { body; }
#define TENURE_STRONG(symbol, body) TENURE_DEFINE([[gnu::used]], symbol, body)
#define TENURE_WEAK(symbol, body) TENURE_DEFINE([[gnu::used]] [[gnu::weak]], symbol, body)

extern "C" {

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] void tenure_no_unwind_hooks_anchor() {}

[[gnu::used]] void __cxa_pure_virtual() { Fail(Fault::kPureVirtualCall); }
[[gnu::used]] void __cxa_deleted_virtual() { Fail(Fault::kPureVirtualCall); }

TENURE_LIBRARY_ERROR(__cxa_bad_cast(), nullptr)
TENURE_LIBRARY_ERROR(__cxa_bad_typeid(), nullptr)
TENURE_LIBRARY_ERROR(__cxa_throw_bad_array_new_length(), nullptr)

// The library's record of exceptions, which stays empty. The stock one takes an atexit entry.
[[gnu::used, gnu::weak]] void* __cxa_get_globals() noexcept {
  static void* globals[3];
  return globals;
}
[[gnu::used, gnu::weak]] void* __cxa_get_globals_fast() noexcept { return __cxa_get_globals(); }

}  // extern "C"

// A `throw` starts here, and goes no further.
TENURE_STRONG(__cxa_allocate_exception, Terminate())
TENURE_STRONG(__cxa_rethrow, Terminate())
TENURE_WEAK(__cxa_allocate_dependent_exception, Terminate())
TENURE_WEAK(_ZSt10unexpectedv, Terminate())  // std::unexpected
TENURE_WEAK(_Unwind_RaiseException, Terminate())
TENURE_WEAK(_Unwind_ForcedUnwind, Terminate())

// So these never run. Code built with exceptions refers to them all the same, and parts of the
// compiler's and the C++ library are always built so.
TENURE_STRONG(__cxa_throw, Unreachable())
TENURE_STRONG(__cxa_free_exception, Unreachable())
TENURE_STRONG(__cxa_begin_catch, Unreachable())
TENURE_STRONG(__cxa_call_terminate, Unreachable())
TENURE_STRONG(__cxa_call_unexpected, Unreachable())
TENURE_STRONG(__cxa_end_cleanup, Unreachable())
TENURE_STRONG(_Unwind_Resume, Unreachable())
TENURE_STRONG(__gxx_personality_v0, Unreachable())
TENURE_STRONG(__gcc_personality_v0, Unreachable())
TENURE_STRONG(__aeabi_unwind_cpp_pr0, Unreachable())
TENURE_STRONG(__aeabi_unwind_cpp_pr1, Unreachable())
TENURE_STRONG(__aeabi_unwind_cpp_pr2, Unreachable())
TENURE_WEAK(__cxa_init_primary_exception, Unreachable())
TENURE_WEAK(__cxa_free_dependent_exception, Unreachable())
TENURE_WEAK(__cxa_get_exception_ptr, Unreachable())
TENURE_WEAK(__cxa_begin_cleanup, Unreachable())
TENURE_WEAK(__cxa_type_match, Unreachable())
TENURE_WEAK(_ZN10__cxxabiv111__terminateEPFvvE, Unreachable())
TENURE_WEAK(_ZN10__cxxabiv112__unexpectedEPFvvE, Unreachable())
TENURE_WEAK(_Unwind_Resume_or_Rethrow, Unreachable())
TENURE_WEAK(_Unwind_Complete, Unreachable())
TENURE_WEAK(_Unwind_DeleteException, Unreachable())

// A backtrace fails before its first frame, so its callback never calls the others.
TENURE_WEAK(_Unwind_Backtrace, return kUnwindFailure)
TENURE_WEAK(_Unwind_GetCFA, Unreachable())
TENURE_WEAK(_Unwind_GetRegionStart, Unreachable())
TENURE_WEAK(_Unwind_VRS_Get, Unreachable())
TENURE_WEAK(_Unwind_VRS_Set, Unreachable())
TENURE_WEAK(_Unwind_VRS_Pop, Unreachable())

// No exception is ever in flight, so each question about one has the answer zero, null or false.
TENURE_WEAK(_ZSt18uncaught_exceptionv, return 0)   // std::uncaught_exception
TENURE_WEAK(_ZSt19uncaught_exceptionsv, return 0)  // std::uncaught_exceptions
TENURE_WEAK(_ZSt14get_unexpectedv, return 0)       // std::get_unexpected
TENURE_WEAK(_ZSt14set_unexpectedPFvvE, return 0)   // std::set_unexpected
TENURE_WEAK(__cxa_current_exception_type, return 0)

namespace std {

[[gnu::used]] void terminate() noexcept { Terminate(); }

// Never null, because a handler may call the one that it replaced.
[[gnu::used, gnu::weak]] terminate_handler get_terminate() noexcept {
  return chosen_handler != nullptr ? chosen_handler : [] { Fail(Fault::kTerminate); };
}

[[gnu::used, gnu::weak]] terminate_handler set_terminate(terminate_handler handler) noexcept {
  const terminate_handler previous = get_terminate();
  chosen_handler = handler;
  return previous;
}

TENURE_LIBRARY_ERROR(__throw_bad_alloc(), nullptr)

}  // namespace std

// Each C++ library's headers call their own helpers where they would throw.
#ifdef _LIBCPP_VERSION

#include <__verbose_abort>

// Its exception specification differs between versions.
constexpr bool kAbortIsNoexcept = noexcept(std::__libcpp_verbose_abort("%s", ""));
TENURE_LIBRARY_ERROR(std::__libcpp_verbose_abort(const char* format,
                                                 ...) noexcept(kAbortIsNoexcept),
                     format)

TENURE_WEAK(__cxa_uncaught_exception, return 0)
TENURE_WEAK(__cxa_uncaught_exceptions, return 0)
TENURE_WEAK(__cxa_current_primary_exception, return 0)
TENURE_WEAK(__cxa_increment_exception_refcount, return 0)
TENURE_WEAK(__cxa_decrement_exception_refcount, return 0)
TENURE_WEAK(__cxa_rethrow_primary_exception, Terminate())

#else

namespace std {

TENURE_LIBRARY_ERROR(__throw_bad_array_new_length(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_cast(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_exception(), nullptr)
TENURE_LIBRARY_ERROR(__throw_bad_typeid(), nullptr)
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

// These two share their stock files with classes that a program may use, such as the error
// categories. The stock version then wins, and its `throw` is `kTerminate`.
[[gnu::used, gnu::weak]] void __throw_bad_function_call() { Fail(Fault::kLibraryError); }
[[gnu::used, gnu::weak]] void __throw_system_error(int) { Fail(Fault::kLibraryError); }

}  // namespace std

#endif
