// Appends floating-point numbers and `printf` formats to a `String`.
//
// A finite number is an integer times a power of two. Its decimal digits are worked out exactly, by
// schoolbook multiplication and division in the string's own spare capacity. So no table, no
// 64-bit division and no buffer for 309 digits is needed.

#include <cstdarg>
#include <cstdint>
#include <limits>

#include "tenure/containers/string.hpp"

namespace tenure {
namespace internal {

/// `significand` times two to the power of `exponent`.
struct Real {
  enum class Kind : std::uint8_t { kFinite, kInfinite, kNotANumber };

  std::uint64_t significand;
  int exponent;
  bool is_negative;
  Kind kind;
};

namespace {

// Bits are taken this many at a time, so that ten times such a number fits a word.
constexpr int kMostBits = 28;

template <typename Bits, typename Float>
TENURE_INTERNAL_FAST Real Decode(Float value) {
  using Limits = std::numeric_limits<Float>;
  static_assert(Limits::is_iec559 && sizeof(Bits) == sizeof(Float));
  constexpr int kFractionBits = Limits::digits - 1;
  constexpr Bits kOne = Bits{1} << kFractionBits;
  constexpr int kSpecial = 2 * Limits::max_exponent - 1;

  Bits bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  const Bits fraction = bits & (kOne - 1);
  const int biased = static_cast<int>(bits >> kFractionBits) & kSpecial;
  const auto special = fraction == 0 ? Real::Kind::kInfinite : Real::Kind::kNotANumber;
  return {biased != 0 ? kOne | fraction : fraction,
          (biased != 0 ? biased : 1) - (Limits::max_exponent - 1) - kFractionBits,
          (bits >> (8 * sizeof bits - 1)) != 0, biased != kSpecial ? Real::Kind::kFinite : special};
}

// The `count` bits of the number whose lowest is worth two to the power of `lowest`.
std::uint32_t BitsAt(const Real& real, int lowest, int count) {
  const int shift = lowest - real.exponent;
  if (shift >= 64 || shift <= -count) return 0;
  const auto bits = shift >= 0 ? static_cast<std::uint32_t>(real.significand >> shift)
                               : static_cast<std::uint32_t>(real.significand) << -shift;
  return bits & ((std::uint32_t{1} << count) - 1);
}

// A decimal number in the text, highest digit first.
struct Digits {
  /// Multiplies by two to the power of `bits`, and adds `carry`. Gives what does not fit.
  std::uint32_t ShiftUp(int bits, std::uint32_t carry) const {
    for (char* digit = end; digit-- != begin;) {
      const std::uint32_t sum = (static_cast<std::uint32_t>(*digit - '0') << bits) + carry;
      carry = sum / 10;
      *digit = static_cast<char>('0' + (sum - 10 * carry));
    }
    return carry;
  }

  /// Puts `rest` in front, and divides by two to the power of `bits`. Gives the remainder.
  std::uint32_t ShiftDown(int bits, std::uint32_t rest) const {
    for (char* digit = begin; digit != end; ++digit) {
      rest = 10 * rest + static_cast<std::uint32_t>(*digit - '0');
      *digit = static_cast<char>('0' + (rest >> bits));
      rest &= (std::uint32_t{1} << bits) - 1;
    }
    return rest;
  }

  char* begin;
  char* end;
};

// The bits before the point, if there are any.
int WholeBitsOf(const Real& real) {
  const int bits =
      real.significand != 0 ? real.exponent + 64 - __builtin_clzll(real.significand) : 0;
  return bits > 0 ? bits : 0;
}

// Both parts start as zeros. The whole part is built from its highest bits down, and the fraction
// from its lowest bits up, so that the last remainder says how to round.
void WriteFixed(const Real& real, Digits whole, Digits fraction) {
  for (int lowest = WholeBitsOf(real) / kMostBits * kMostBits; lowest >= 0; lowest -= kMostBits) {
    whole.ShiftUp(kMostBits, BitsAt(real, lowest, kMostBits));
  }

  std::uint32_t rest = 0;
  bool is_inexact = false;  // Whether anything was dropped before `rest`.
  for (int lowest = (real.exponent / kMostBits - 1) * kMostBits; lowest < 0; lowest += kMostBits) {
    is_inexact |= rest != 0;
    rest = fraction.ShiftDown(kMostBits, BitsAt(real, lowest, kMostBits));
  }

  constexpr std::uint32_t kHalf = std::uint32_t{1} << (kMostBits - 1);
  const char last = (fraction.begin != fraction.end ? fraction.end : whole.end)[-1];
  if (rest > kHalf || (rest == kHalf && (is_inexact || last % 2 != 0))) {
    whole.ShiftUp(0, fraction.ShiftUp(0, 1));
  }
}

}  // namespace
}  // namespace internal

using namespace internal;

String& String::AppendFixed(float value, int decimals) {
  return AppendReal(Decode<std::uint32_t>(value), decimals);
}

String& String::AppendFixed(double value, int decimals) {
  return AppendReal(Decode<std::uint64_t>(value), decimals);
}

String& String::AppendReal(const Real& real, int decimals) {
  AdmitCaller();
  if (decimals < 0) Fail(Fault::kOutOfRange, this);
  if (real.kind != Real::Kind::kFinite) {
    const char* const text = real.kind == Real::Kind::kInfinite ? "-inf" : "-nan";
    return real.is_negative ? Append(text, 4, nullptr) : Append(text + 1, 3, nullptr);
  }

  // Even rounded up, the number is at most two to the power of its bits, and log10(2) is about
  // 78,913 / 2^18. That is at most one digit too many, and the closing zero's place can hold that
  // digit, so a string that has room for the result need not grow.
  const size_type sign = real.is_negative ? 1 : 0;
  const size_type whole = (static_cast<size_type>(WholeBitsOf(real)) * 78913 >> 18) + 1;
  const size_type most = sign + whole + (decimals != 0 ? 1 + static_cast<size_type>(decimals) : 0);
  const Use self(this);
  for (size_type length = most - 1;;) {
    if (buffer() == nullptr || length > capacity() - size()) Grow(most);
    Buffer* const own = buffer();
    char* const text = CharsOf(own) + own->size;
    char* const digits = text + sign;
    char* const end = text + most;
    *text = '-';
    for (char* place = digits; place != end; ++place) *place = place != digits + whole ? '0' : '.';
    WriteFixed(real, {digits, digits + whole}, {end - decimals, end});

    length = whole != 1 && *digits == '0' ? most - 1 : most;
    if (length != most) MoveBytes(digits, digits + 1, length - sign);
    const bool fits = length < own->capacity - own->size;
    SetSize(own->size + (fits ? length : 0));
    if (fits) return *this;
  }
}

// An argument may be this string's characters, so those and their zero stay as they are until the
// printing is over. Most results fit the stack, and are printed only once.
void String::AppendPrinted(const char* format, std::va_list arguments,
                           int (*print)(char*, size_type, const char*, std::va_list)) {
  if (format == nullptr) Fail(Fault::kNullPointer, this);
  const auto print_to = [&](char* to, size_type room) {
    std::va_list copy;
    va_copy(copy, arguments);
    const int length = print(to, room, format, copy);
    va_end(copy);
    if (length < 0) Fail(Fault::kOutOfRange, format);
    return static_cast<size_type>(length);
  };

  char brief[64];
  size_type length = print_to(brief, sizeof brief);
  if (length < sizeof brief) {
    Append(brief, length, nullptr);
    return;
  }

  AdmitCaller();
  const Use self(this);
  const Use old(buffer());
  do {  // Again if growing set off a destructor that lengthened an argument.
    if (length >= capacity() - size()) Grow(length + 1);
    length = print_to(Data() + size() + 1, capacity() - size());
  } while (length >= capacity() - size());
  MoveBytes(Data() + size(), Data() + size() + 1, length);
  SetSize(size() + length);
}

}  // namespace tenure
