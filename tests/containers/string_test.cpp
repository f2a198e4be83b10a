// What `String` promises beyond agreeing with its model.

#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

#include "support.hpp"

namespace string_test {
namespace {

using namespace container_test;
using namespace std::string_view_literals;

static_assert(sizeof(String) == sizeof(void*));
static_assert(!std::is_convertible_v<String, std::string_view>);
static_assert(!std::is_constructible_v<String, std::nullptr_t>);

template <typename Integer>
String Digits(Integer number, int base = 10) {
  return String().AppendNumber(number, base);
}

HEAP_TEST(String, IsBuiltAsItsModelIs) {
  const String word = "letter";
  EXPECT_EQ(String("a\0b"sv).size(), 3U);
  EXPECT_EQ(String("letter", 3), "let");
  EXPECT_EQ(String(3, 'x'), "xxx");
  EXPECT_EQ(String(word, 3), "ter");
  EXPECT_EQ(String(word, 1, 2), "et");
  EXPECT_EQ(String(word.rbegin(), word.rend()), "rettel");
  EXPECT_EQ(String({'o', 'k'}), "ok");
}

HEAP_TEST(String, JoinsAndComparesWithEveryKindOfText) {
  const String b = "b";
  EXPECT_EQ("a" + b + "c"sv + 'd' + b, "abcdb");
  EXPECT_TRUE("a"sv < b);
  EXPECT_TRUE(b <= "b");
  EXPECT_TRUE(String("\xE9") > b);
  EXPECT_TRUE(b != "b\0"sv);
}

HEAP_TEST(String, TestsItsEnds) {
  const String path = "sensors/7";
  EXPECT_TRUE(path.starts_with("sensors/"));
  EXPECT_FALSE(path.starts_with("sensors/77"));
  EXPECT_TRUE(path.ends_with('7'));
  EXPECT_FALSE(path.ends_with("/8"));
  EXPECT_TRUE(path.contains("ors"));
  EXPECT_FALSE(String().starts_with('s'));
}

HEAP_TEST(String, IsEditedThroughIterators) {
  String text = "a-b-c";
  EXPECT_EQ(*text.erase(text.begin()), '-');
  EXPECT_EQ(*text.insert(text.end(), 30, '!'), '!');
  text.replace(text.begin() + 4, text.end(), text.begin(), text.begin() + 2);
  EXPECT_EQ(text, "-b-c-b");
  EXPECT_EQ(erase(text, '-'), 3U);
  EXPECT_EQ(text, "bcb");
}

HEAP_TEST(String, AppendsTheExtremesOfEachInteger) {
  EXPECT_EQ(Digits(0), "0");
  EXPECT_EQ(Digits(std::int8_t{-128}), "-128");
  EXPECT_EQ(Digits(std::uint8_t{255}, 16), "ff");
  EXPECT_EQ(Digits(std::numeric_limits<std::int32_t>::min(), 2), "-1" + String(31, '0'));
  EXPECT_EQ(Digits(std::numeric_limits<std::uint32_t>::max()), "4294967295");
  EXPECT_EQ(Digits(std::numeric_limits<std::int64_t>::min()), "-9223372036854775808");
  EXPECT_EQ(Digits(std::numeric_limits<std::uint64_t>::max(), 2), String(64, '1'));
  EXPECT_EQ(Digits(35, 36), "z");
}

HEAP_TEST(String, HashesAsItsViewDoes) {
  EXPECT_EQ(std::hash<String>()(String("key")), std::hash<std::string_view>()("key"));
}

HEAP_TEST(String, IsACStringWhileEmpty) {
  const String none;
  EXPECT_EQ(std::strlen(none.c_str()), 0U);
  EXPECT_EQ(none[0], '\0');
}

HEAP_TEST(String, APinHoldsTheCharactersAfterItLetsGo) {
  String text = "for the radio";
  const Pin pin(Pointer<const char>(text.c_str()));
  const Place place = PlaceOf(pin);
  text = String();
  Shake();
  EXPECT_EQ(PlaceOf(pin), place);
  EXPECT_EQ(std::strcmp(pin.get(), "for the radio"), 0);
}

HEAP_FAULT_TEST(String, PinningOneWithNoBuffer, Fault::kForeignPointer) {
  const Pin pin(Pointer<const char>(String().c_str()));
}

HEAP_FAULT_TEST(String, SubscriptPastTheZero, Fault::kOutOfRange) { String("ab")[3] = 'c'; }
HEAP_FAULT_TEST(String, AtTheZero, Fault::kOutOfRange) { String("ab").at(2) = 'c'; }
HEAP_FAULT_TEST(String, BackOfNone, Fault::kOutOfRange) { String().back() = 'c'; }
HEAP_FAULT_TEST(String, PopOfNone, Fault::kOutOfRange) { String().pop_back(); }
HEAP_FAULT_TEST(String, InsertingPastTheEnd, Fault::kOutOfRange) { String("ab").insert(3, "c"); }
HEAP_FAULT_TEST(String, SubstrPastTheEnd, Fault::kOutOfRange) { String("ab").substr(3).clear(); }
HEAP_FAULT_TEST(String, ABaseOfOne, Fault::kOutOfRange) { Digits(5, 1); }
HEAP_FAULT_TEST(String, ALengthThatOverflows, Fault::kOutOfMemory) {
  String("ab").append(String::npos, 'c');
}

HEAP_FAULT_TEST(String, FromANullCString, Fault::kNullPointer) {
  const char* volatile const none = nullptr;
  const String text(none);
}

}  // namespace
}  // namespace string_test
