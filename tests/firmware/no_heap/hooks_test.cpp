// Each replaced hook reaches its fault.

#undef NDEBUG

#include <array>
#include <cassert>
#include <cstdlib>
#include <exception>
#include <functional>
#include <new>
#include <optional>
#include <string_view>
#include <variant>

#include "test.hpp"

extern "C" {
void __cxa_deleted_virtual();
void __cxa_bad_cast();
void __cxa_bad_typeid();
void __cxa_throw_bad_array_new_length();

// What picolibc's `assert` calls where it keeps no text.
void __assert_no_args();

// Only some builds of libstdc++ declare it.
void GlibcxxAssertFail(const char*, int, const char*,
                       const char*) asm("_ZSt21__glibcxx_assert_failPKciS0_S0_");
}

namespace {

using tenure::Fault;

volatile unsigned two = 2;

struct Base {
  Base() = default;
  explicit Base(Base* volatile self) {
    void (Base::* volatile member)() = &Base::Pure;
    (self->*member)();
  }
  virtual ~Base() = default;
  virtual void Pure() = 0;
};

struct Derived : Base {
  Derived() = default;
  explicit Derived(int /*call_too_early*/) : Base(this) {}
  void Pure() override {}
};

Derived derived;
Base* volatile object = &derived;

FAULT_TEST(Virtual, Pure, Fault::kPureVirtualCall) { const Derived too_early(0); }
FAULT_TEST(Virtual, Deleted, Fault::kPureVirtualCall) { __cxa_deleted_virtual(); }
FAULT_TEST(Virtual, DeletingDestructor, Fault::kDeleteWithoutHeap) { delete object; }

constexpr std::size_t kSize = 4;
constexpr std::align_val_t kAlignment{32};

using Size = std::size_t;
using Alignment = std::align_val_t;
using NoThrow = const std::nothrow_t&;

// Null is ignored, in a test of its own, and anything else is the fault.
#define DELETE_TESTS(name, parameters, ...)                    \
  void(*volatile name##_single) parameters = operator delete;  \
  void(*volatile name##_array) parameters = operator delete[]; \
  TEST(Delete, name##OfNull) {                                 \
    void* const address = nullptr;                             \
    name##_single(__VA_ARGS__);                                \
    name##_array(__VA_ARGS__);                                 \
  }                                                            \
  FAULT_TEST(Delete, name, Fault::kDeleteWithoutHeap) {        \
    void* const address = object;                              \
    name##_single(__VA_ARGS__);                                \
  }                                                            \
  FAULT_TEST(Delete, name##Array, Fault::kDeleteWithoutHeap) { \
    void* const address = object;                              \
    name##_array(__VA_ARGS__);                                 \
  }

DELETE_TESTS(Plain, (void*), address)
DELETE_TESTS(Sized, (void*, Size), address, kSize)
DELETE_TESTS(Aligned, (void*, Alignment), address, kAlignment)
DELETE_TESTS(SizedAligned, (void*, Size, Alignment), address, kSize, kAlignment)
DELETE_TESTS(Nothrow, (void*, NoThrow), address, std::nothrow)
DELETE_TESTS(AlignedNothrow, (void*, Alignment, NoThrow), address, kAlignment, std::nothrow)

FAULT_TEST(Library, ArrayAt, Fault::kLibraryError) { two = std::array<unsigned, 2>{}.at(two); }
FAULT_TEST(Library, Substr, Fault::kLibraryError) {
  two = std::string_view("a").substr(two).size();
}
FAULT_TEST(Library, EmptyFunction, Fault::kLibraryError) { std::function<void()>()(); }

#define HELPER_TEST(name, call) \
  FAULT_TEST(Library, name, Fault::kLibraryError) { call; }

HELPER_TEST(BadAlloc, std::__throw_bad_alloc())
HELPER_TEST(BadArrayNewLength, std::__throw_bad_array_new_length())
HELPER_TEST(BadCast, std::__throw_bad_cast())
HELPER_TEST(BadException, std::__throw_bad_exception())
HELPER_TEST(BadTypeid, std::__throw_bad_typeid())
HELPER_TEST(SystemError, std::__throw_system_error(1))
HELPER_TEST(DomainError, std::__throw_domain_error(""))
HELPER_TEST(InvalidArgument, std::__throw_invalid_argument(""))
HELPER_TEST(LengthError, std::__throw_length_error(""))
HELPER_TEST(LogicError, std::__throw_logic_error(""))
HELPER_TEST(OutOfRange, std::__throw_out_of_range(""))
HELPER_TEST(OverflowError, std::__throw_overflow_error(""))
HELPER_TEST(RangeError, std::__throw_range_error(""))
HELPER_TEST(RuntimeError, std::__throw_runtime_error(""))
HELPER_TEST(UnderflowError, std::__throw_underflow_error(""))
HELPER_TEST(Assertion, GlibcxxAssertFail("", 0, "", ""))
HELPER_TEST(AbiBadCast, __cxa_bad_cast())
HELPER_TEST(AbiBadTypeid, __cxa_bad_typeid())
HELPER_TEST(AbiBadArrayNewLength, __cxa_throw_bad_array_new_length())

FAULT_TEST(Terminate, Terminate, Fault::kTerminate) { std::terminate(); }
FAULT_TEST(Terminate, Abort, Fault::kTerminate) { std::abort(); }
FAULT_TEST(Terminate, Assert, Fault::kTerminate) { assert(two == 3); }
FAULT_TEST(Terminate, AssertWithoutText, Fault::kTerminate) { __assert_no_args(); }

// libstdc++'s headers call `abort` for these two, and no helper.
FAULT_TEST(Terminate, OptionalValue, Fault::kTerminate) {
  two = std::optional<unsigned>().value();  // NOLINT(bugprone-unchecked-optional-access)
}
FAULT_TEST(Terminate, VariantGet, Fault::kTerminate) {
  two = std::get<unsigned>(std::variant<char, unsigned>());
}

}  // namespace
