#include <cstdio>
#include <cstdlib>

#include "test.hpp"

namespace {

class Adapter : public testing::Test {
 public:
  explicit Adapter(const test::Case& test_case) : case_(test_case) {}

 private:
  void TestBody() override {
    if (case_.fault() == tenure::Fault{}) return case_.Run();
    EXPECT_DEATH(case_.Run(), testing::Eq(test::DeathNote(case_.fault())));
  }

  const test::Case& case_;
};

// A Heap that was a local leaves the stack full of addresses, which would hold the next one's
// objects.
class StackScrubber : public testing::EmptyTestEventListener {
  [[gnu::no_sanitize_address]] void OnTestStart(const testing::TestInfo& /*test*/) override {
    volatile std::uintptr_t words[32 * 1024];
    for (volatile std::uintptr_t& word : words) word = 0;
  }
};

// NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns it.
[[maybe_unused]] const bool kScrubs =
    (testing::UnitTest::GetInstance()->listeners().Append(new StackScrubber), true);

}  // namespace

void test::Case::Register() {
  const std::string suite = std::string(suite_) + variant_;
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns the factory.
  testing::RegisterTest((fault_ == tenure::Fault{} ? suite : suite + "DeathTest").c_str(), name_,
                        nullptr, nullptr, __FILE__, __LINE__,
                        [this]() -> testing::Test* { return new Adapter(*this); });
}

std::string test::DeathNote(tenure::Fault fault) { return tenure::Describe(fault); }

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (test::ToleratedFault::Count(fault)) return;
  std::fputs(Describe(fault), stderr);
  std::_Exit(1);
}

void test::FailNow(const char* check, std::uint32_t seed) {
  std::fprintf(stderr, "With seed %u, this failed: %s\n", seed, check);
  std::abort();
}

// How many pages of roots a test needs depends on where its frames lie. So the tests start at the
// same place in a page of the stack, wherever the system has put that.
[[gnu::no_sanitize_address]] int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  void* const padding = __builtin_alloca(frame % 4096 + 1);
  asm volatile("" : : "r"(padding) : "memory");
  const int status = RUN_ALL_TESTS();
  asm volatile("" : : "r"(padding) : "memory");
  return status;
}
