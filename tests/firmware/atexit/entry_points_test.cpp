// The functions that compilers and C libraries call, on the default pool.

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "tenure/atexit.hpp"
#include "test.hpp"

extern "C" {
int __aeabi_atexit(void* object, void (*destructor)(void*), void* module);
int __cxa_atexit(void (*destructor)(void*), void* object, void* module);
void __cxa_finalize(void* module);
int on_exit(void (*function)(int, void*), void* argument);
extern void* __dso_handle;
}

namespace {

char names[] = "abcdefp";
char trace[16];

void Trace(void* name) { trace[std::strlen(trace)] = *static_cast<char*>(name); }
void* Name(char name) { return std::strchr(names, name); }

// Whether exactly these entries ran, in this order, since the last call.
bool Ran(const char* expected) {
  const bool same = std::strcmp(trace, expected) == 0;
  std::memset(trace, 0, sizeof trace);
  return same;
}

struct Traced {
  ~Traced() { Trace(Name(name)); }
  char name;
};

void BeforeAnyConstructor() { __cxa_atexit(Trace, Name('p'), nullptr); }
[[gnu::used, gnu::section(".preinit_array")]] void (*preinit)() = BeforeAnyConstructor;

Traced global{'a'};

// This must be the first test: the others empty the list.
TEST(EntryPoints, RegistrationWorksFromPreinitArray) {
  __cxa_finalize(nullptr);
  EXPECT_TRUE(Ran("ap"));
}

TEST(EntryPoints, AllShareOneListAndReturnZero) {
  EXPECT_EQ(__aeabi_atexit(Name('a'), Trace, &__dso_handle), 0);
  EXPECT_EQ(std::atexit([] { Trace(Name('b')); }), 0);
  EXPECT_EQ(__cxa_atexit(Trace, Name('c'), &__dso_handle), 0);
  EXPECT_EQ(on_exit([](int status, void* name) { Trace(status == 0 ? name : names); }, Name('d')),
            0);
  EXPECT_EQ(tenure::RegisterAtexit(Trace, Name('e')), 0);
  static Traced local{'f'};
  __cxa_finalize(nullptr);
  EXPECT_TRUE(Ran("fedcba"));
}

TEST(EntryPoints, CxaFinalizeSelectsByHandle) {
  static char other_module;
  static Traced local{'a'};
  __aeabi_atexit(Name('b'), Trace, &other_module);
  std::atexit([] { Trace(Name('c')); });
  __cxa_finalize(&__dso_handle);
  EXPECT_TRUE(Ran("a"));
  __cxa_finalize(&other_module);
  EXPECT_TRUE(Ran("b"));
  __cxa_finalize(nullptr);
  EXPECT_TRUE(Ran("c"));
}

TEST(EntryPoints, AllReturnNonZeroFromAFullPool) {
  const test::ToleratedFault full(tenure::Fault::kAtexitPoolFull);
  for (int i = 0; i < 64; ++i) EXPECT_EQ(tenure::RegisterAtexit(nullptr, nullptr), 0);
  EXPECT_NE(__aeabi_atexit(names, Trace, nullptr), 0);
  EXPECT_NE(__cxa_atexit(Trace, names, nullptr), 0);
  EXPECT_NE(std::atexit([] { Trace(names); }), 0);
  EXPECT_NE(on_exit([](int, void* name) { Trace(name); }, names), 0);
  EXPECT_EQ(full.count(), 4);
  __cxa_finalize(nullptr);
  EXPECT_TRUE(Ran(""));
}

FAULT_TEST(EntryPoints, SealingCatchesALocalStatic, tenure::Fault::kAtexitSealed) {
  tenure::SealAtexit();
  static Traced late{'a'};
}

}  // namespace
