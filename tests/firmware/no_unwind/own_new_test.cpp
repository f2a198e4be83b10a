// A program replaces `operator new` with its own allocator, and the other forms follow it.

#include <cstddef>
#include <new>

#include "test.hpp"

namespace {
alignas(64) char block[64];
void* volatile result;
}  // namespace

void* operator new(std::size_t /*size*/) { return block; }
void* operator new[](std::size_t /*size*/, std::align_val_t /*alignment*/) { return block; }

namespace {

// Through a volatile, because a compiler takes what `new` gives to be no other object.
bool IsOurs(void* memory) {
  result = memory;
  return result == block;
}

TEST(OwnNew, ServesArrays) { EXPECT_TRUE(IsOurs(operator new[](1))); }
TEST(OwnNew, ServesNothrow) { EXPECT_TRUE(IsOurs(operator new(1, std::nothrow))); }
TEST(OwnNew, ServesNothrowArrays) { EXPECT_TRUE(IsOurs(operator new[](1, std::nothrow))); }

TEST(OwnAlignedArrayNew, ServesNothrow) {
  EXPECT_TRUE(IsOurs(operator new[](1, std::align_val_t{64}, std::nothrow)));
}

}  // namespace
