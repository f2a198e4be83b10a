// Which types the compiler finds to be quiet. Any effect at all must make a type loud.

#include <cassert>
#include <vector>

#include "fixture.hpp"
#include "types.hpp"

namespace gc_test::probe_test {
namespace {

template <typename T>
bool IsLoud() {
  return internal::kTypeInfo<T>.probe(nullptr) != nullptr;
}

int count = 0;
bool is_enabled = false;
volatile int status_register = 0;

struct Counting {
  ~Counting() { ++count; }
};
struct Conditional {
  ~Conditional() {
    if (is_enabled && node) node->value = 0;
  }
  Pointer<quiet::Node> node;
};
struct Reading {
  ~Reading() { [[maybe_unused]] const int status = status_register; }
};
struct Trapping {
  ~Trapping() {
    if (!node) __builtin_trap();
  }
  Pointer<quiet::Node> node;
};
struct Masking {
  ~Masking() { asm volatile("nop"); }
};
struct Storing {
  ~Storing() { *heir = std::move(node); }
  Pointer<quiet::Node> node, *heir;
};
struct Clearing {
  ~Clearing() { *other = nullptr; }
  Pointer<quiet::Node>* other;
};
struct Overriding : quiet::Shape {
  ~Overriding() override { ++count; }
};
struct WithAPin {
  Pin<int> pin;
};
struct WithMalloc {
  std::vector<int> numbers;
};

// It ends the life of a handle that is not its own.
struct Resetting {
  ~Resetting() { other->reset(); }
  std::optional<Pointer<quiet::Node>>* other;
};

TEST(Probe, FindsEveryKindOfEffect) {
  is_enabled = status_register != 0;
  EXPECT_TRUE(IsLoud<Counting>());
  EXPECT_TRUE(IsLoud<Counting[]>());
  EXPECT_TRUE(IsLoud<Conditional>());
  EXPECT_TRUE(IsLoud<Reading>());
  EXPECT_TRUE(IsLoud<Trapping>());
  EXPECT_TRUE(IsLoud<Masking>());
  EXPECT_TRUE(IsLoud<Storing>());
  EXPECT_TRUE(IsLoud<Clearing>());
  EXPECT_TRUE(IsLoud<Overriding>());
  EXPECT_TRUE(IsLoud<WithAPin>());
  EXPECT_TRUE(IsLoud<WithMalloc>());
  EXPECT_TRUE(IsLoud<Resetting>());
  EXPECT_EQ(count, 0);
}

// The copy that clang is asked about must not be part of the frame.
TEST(Probe, TakesNoStackForALargeType) {
  struct Huge : Counting {
    Conditional conditional;
    Masking masking;
    char bytes[1 << 28];
  };
  EXPECT_TRUE(IsLoud<Huge>());
}

#ifdef IS_OPTIMISED
TEST(Probe, FindsATypeWithOnlyHandlesQuiet) { EXPECT_FALSE(IsLoud<quiet::Node>()); }
TEST(Probe, FindsAnArrayOfThoseQuiet) { EXPECT_FALSE(IsLoud<quiet::Node[]>()); }
TEST(Probe, LooksIntoMembersAndTheirArrays) { EXPECT_FALSE(IsLoud<quiet::Nested>()); }
TEST(Probe, LooksIntoAnOptional) { EXPECT_FALSE(IsLoud<quiet::Optional>()); }
TEST(Probe, FindsContainersQuiet) { EXPECT_FALSE(IsLoud<quiet::Containing>()); }
TEST(Probe, FindsAVirtualDestructorQuiet) { EXPECT_FALSE(IsLoud<quiet::Circle>()); }
#endif

}  // namespace
}  // namespace gc_test::probe_test
