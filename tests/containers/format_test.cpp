// `String::AppendFixed` and `String::AppendFormat`, against the C library's `snprintf`.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>

#include "support.hpp"

namespace format_test {
namespace {

using namespace container_test;
using Limits = std::numeric_limits<double>;

template <typename Real>
String Fixed(Real value, int decimals) {
  return String().AppendFixed(value, decimals);
}

template <typename Real>
bool AgreesWithPrintf(Real value, int decimals) {
  static char expected[1500];
  std::snprintf(expected, sizeof expected, "%.*f", decimals, static_cast<double>(value));
  return Fixed(value, decimals) == static_cast<const char*>(expected);
}

template <typename Real, typename Bits>
Real FromBits(Bits bits) {
  Real value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

HEAP_TEST(AppendFixed, RoundsHalvesToEven) {
  EXPECT_EQ(Fixed(0.5, 0), "0");
  EXPECT_EQ(Fixed(1.5, 0), "2");
  EXPECT_EQ(Fixed(2.5F, 0), "2");
  EXPECT_EQ(Fixed(0.125, 2), "0.12");
  EXPECT_EQ(Fixed(-0.375F, 2), "-0.38");
  EXPECT_EQ(Fixed(0.5 + Limits::epsilon() / 2, 0), "1");
  EXPECT_EQ(Fixed(2.675, 2), "2.67");  // The nearest double is a little less.
}

HEAP_TEST(AppendFixed, CarriesIntoANewDigit) {
  EXPECT_EQ(Fixed(0.996, 2), "1.00");
  EXPECT_EQ(Fixed(9.996, 2), "10.00");
  EXPECT_EQ(Fixed(999.5F, 0), "1000");
  EXPECT_EQ(String("t=").AppendFixed(8.25, 1).append("C"), "t=8.2C");
}

HEAP_TEST(AppendFixed, PrintsZerosAndWhatIsNoNumber) {
  EXPECT_EQ(Fixed(0.0, 0), "0");
  EXPECT_EQ(Fixed(-0.0F, 2), "-0.00");
  EXPECT_EQ(Fixed(-0.001, 2), "-0.00");
  EXPECT_EQ(Fixed(Limits::infinity(), 2), "inf");
  EXPECT_EQ(Fixed(-std::numeric_limits<float>::infinity(), 2), "-inf");
  EXPECT_EQ(Fixed(Limits::quiet_NaN(), 2), "nan");
  EXPECT_EQ(Fixed(-std::numeric_limits<float>::quiet_NaN(), 0), "-nan");
}

HEAP_TEST(AppendFixed, PrintsTheExtremesExactly) {
  EXPECT_TRUE(AgreesWithPrintf(Limits::max(), 1));
  EXPECT_TRUE(AgreesWithPrintf(Limits::denorm_min(), 1080));
  EXPECT_TRUE(AgreesWithPrintf(std::numeric_limits<float>::lowest(), 0));
  EXPECT_TRUE(AgreesWithPrintf(std::numeric_limits<float>::denorm_min(), 150));
}

OWN_HEAP_TEST(AppendFixed, AgreesWithPrintfAtEveryExponent) {
  const auto heap = NewHeap();
  test::Random random(1);
  for (std::uint64_t exponent = 0; exponent != 2047; ++exponent) {
    const std::uint64_t fraction = std::uint64_t{random.Next() >> 12} << 32 | random.Next();
    ASSERT_TRUE(AgreesWithPrintf(FromBits<double>(exponent << 52 | fraction), 3));
  }
  for (std::uint32_t exponent = 0; exponent != 255; ++exponent) {
    ASSERT_TRUE(AgreesWithPrintf(FromBits<float>(exponent << 23 | random.Next() >> 9), 50));
  }
}

OWN_HEAP_TEST(AppendFixed, AgreesWithPrintfOnEverydayValues) {
  const auto heap = NewHeap();
  test::Random random(2);
  for (int i = 0; i != 2000; ++i) {
    // Dividing by a power of two gives many exact halves.
    const double divisor = i % 2 == 0 ? 1U << random.Below(20) : 1 + random.Below(100000);
    const double value = (static_cast<double>(random.Next() >> random.Below(32)) - 500) / divisor;
    const auto decimals = static_cast<int>(random.Below(20));
    ASSERT_TRUE(AgreesWithPrintf(value, decimals));
    ASSERT_TRUE(AgreesWithPrintf(static_cast<float>(value), decimals));
  }
}

HEAP_TEST(AppendFixed, NeedsNoMoreRoomThanItsResult) {
  for (const double value : {8.5, 12.5, -8.5, -12.5}) {
    const String digits = Fixed(value, 1);
    String text;
    text.reserve(20);
    text.resize(text.capacity() - digits.size());
    const std::size_t before = AllocationMark();
    EXPECT_TRUE(text.AppendFixed(value, 1).ends_with(digits));
    EXPECT_EQ(AllocationMark(), before);
    text.resize(text.capacity() - digits.size() + 1);
    EXPECT_TRUE(text.AppendFixed(value, 1).ends_with(digits));
  }
}

HEAP_FAULT_TEST(AppendFixed, NegativeDecimals, Fault::kOutOfRange) { Fixed(1.0, -1); }
HEAP_FAULT_TEST(AppendFixed, TooManyDecimals, Fault::kOutOfMemory) {
  Fixed(1.0, std::numeric_limits<int>::max());
}

HEAP_TEST(AppendFormat, AppendsResultsOfEveryLength) {
  EXPECT_EQ(String("id ").AppendFormat("%04x:%s", 0xBEU, "ok"), "id 00be:ok");
  for (int width = 0; width != 100; ++width) {
    String text = "<";
    text.AppendFormat("%*s", width, "") += '>';
    EXPECT_EQ(text, "<" + String(static_cast<std::size_t>(width), ' ') + ">");
  }
}

HEAP_TEST(AppendFormat, TakesTheStringsOwnCharacters) {
  for (const std::size_t room : {0U, 400U}) {
    String text = "ab";
    String expected = text;
    text.reserve(room);
    for (int i = 0; i != 4; ++i) {
      text.AppendFormat("%s-%s", text.c_str(), text.c_str());
      expected += expected + "-" + expected;
      EXPECT_EQ(text, expected);
    }
  }
}

}  // namespace
}  // namespace format_test
