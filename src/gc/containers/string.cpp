#include <cstdint>
#include <utility>

#include "allocate.hpp"
#include "quads.hpp"
#include "tenure/containers/string.hpp"

namespace tenure {
namespace internal {

/// Names the buffer's type, for the GDB script too.
struct StringBuffer;
template <>
inline constexpr BufferType kTypeInfo<StringBuffer> = DescribeVector<char>();

namespace {

constexpr const BufferType& kType = kTypeInfo<StringBuffer>;

// The capacity for `count` characters and their zero, with what the heap would pad them by.
std::size_t CapacityFor(std::size_t count) {
  constexpr std::size_t kOverhead = kWordBytes + sizeof(Buffer);
  if (count >= kTooManyBytes) return kTooManyBytes;
  return ((count + kOverhead) | (kGranuleBytes - 1)) + 1 - kOverhead;
}

TENURE_INTERNAL_FAST bool HasRoom(const Buffer* buffer, std::size_t count) {
  return buffer != nullptr && count < buffer->capacity - buffer->size;
}

// An allocation may have set off an erasure from the `String` that `text` is part of.
void Refresh(Text& text) {
  if (text.buffer == nullptr) return;
  const auto offset = static_cast<std::size_t>(text.data - CharsOf(text.buffer));
  const std::size_t left = offset < text.buffer->size ? text.buffer->size - offset : 0;
  if (text.size > left) text.size = left;
}

[[gnu::noinline]] Buffer* NewTextSlowly(std::size_t capacity, const void* kept, const void* also) {
  const Use uses[] = {Use(kept), Use(also)};
  void* const payload = AllocateArray(kType, capacity, IfFull::kGiveNull);
  if (payload == nullptr) Fail(Fault::kOutOfMemory);
  return static_cast<Buffer*>(payload);
}

// A buffer for `count` characters. The objects at `kept` and `also` outlast any collection.
TENURE_INTERNAL_FAST Buffer* NewText(std::size_t count, const void* kept, const void* also) {
  const std::size_t capacity = CapacityFor(count);
  void* const payload = AllocateFromRun(kType, GranulesFor(sizeof(Buffer) + capacity));
  return payload != nullptr ? ::new (payload) Buffer{capacity, 0}
                            : NewTextSlowly(capacity, kept, also);
}

// `text` lies in another buffer, or in this one and ends before `at` or starts after it.
TENURE_INTERNAL_FAST void FillInline(Buffer* buffer, std::size_t at, const char* text,
                                     std::size_t count) {
  buffer->size = at + count;
  *MoveDown(CharsOf(buffer) + at, text, count) = '\0';
}
void Fill(Buffer* buffer, std::size_t at, const char* text, std::size_t count) {
  FillInline(buffer, at, text, count);
}

void Reverse(char* first, char* last) {
  for (; last - first > 1; ++first) std::swap(*first, *--last);
}

template <typename Magnitude>
char* WriteDigits(char* end, Magnitude magnitude, bool is_negative, int base) {
  if (base < 2 || base > 36) Fail(Fault::kOutOfRange);
  do {
    const auto digit = static_cast<unsigned>(magnitude % static_cast<unsigned>(base));
    magnitude /= static_cast<unsigned>(base);
    *--end = static_cast<char>(digit < 10 ? '0' + digit : 'a' + (digit - 10));
  } while (magnitude != 0);
  if (is_negative) *--end = '-';
  return end;
}

}  // namespace
}  // namespace internal

using namespace internal;

[[gnu::flatten]] void String::Create(const char* text, size_type count, const Buffer* home) {
  if (count == 0) return;
  Buffer* const own = NewText(count, this, text);
  Text fresh(text, count, home);
  Refresh(fresh);
  FillInline(own, 0, text, fresh.size);
  ::new (&slot_) Slot(WordOf(own));
}

String& String::Assign(const char* text, size_type count, const Buffer* home) {
  if (count > capacity()) {
    const Use self(this);
    return *this = String(Text(text, count, home));
  }
  if (buffer() == nullptr) return *this;
  AdmitCaller();
  Fill(buffer(), 0, text, count);
  return *this;
}

// Its only call is its last act, so that it need save no argument.
String& String::Append(const char* text, size_type count, const Buffer* home) {
  Buffer* const own = buffer();
  if (IsCallerInDoubt() || !TENURE_INTERNAL_LIKELY(HasRoom(own, count))) {
    return AppendSlowly(text, count, home);
  }
  FillInline(own, own->size, text, count);
  return *this;
}

[[gnu::noinline]] String& String::AppendSlowly(const char* text, size_type count,
                                               const Buffer* home) {
  if (count == 0) return *this;
  AdmitCallerInline();
  Text fresh(text, count, home);
  if (!HasRoom(buffer(), count)) Grow(count, &fresh);
  Fill(buffer(), buffer()->size, text, fresh.size);
  return *this;
}

void String::push_back(char character) {
  AdmitCallerInline();
  if (!TENURE_INTERNAL_LIKELY(buffer() != nullptr && buffer()->size + 1 != buffer()->capacity)) {
    Grow(1);
  }
  Buffer* const own = buffer();
  char* const place = CharsOf(own) + own->size++;
  place[0] = character;
  place[1] = '\0';
}

String String::Join(const Text& a, const Text& b) {
  String joined;
  if (a.size + b.size == 0) return joined;
  const Use result(&joined);
  Buffer* const own = NewText(a.size + b.size, a.data, b.data);
  own->size = 0;
  for (Text part : {a, b}) {
    Refresh(part);
    Fill(own, own->size, part.data, part.size);
  }
  joined.slot_.Set(WordOf(own));
  return joined;
}

// Makes room for `extra` more characters. `text` stays where it is, in the old buffer if need be.
void String::Grow(size_type extra, Text* text) {
  if (Buffer* const own = buffer(); own != nullptr && extra < kTooManyBytes) {
    const size_type step = extra + SurplusFor(kType, own->size, extra);
    if (TryGrowArray(own, CapacityFor(own->size + step))) return;
  }
  const Use source(text != nullptr ? text->data : nullptr);
  MakeRoom(slot_, kType, extra < kTooManyBytes ? extra + 1 : kTooManyBytes, Room::kMore);
  SetSize(size());
  if (text != nullptr) Refresh(*text);
}

bool String::Reserve(size_type count, Room room) {
  if (count > capacity()) {
    MakeRoom(slot_, kType, CapacityFor(count), room);
    if (buffer() != nullptr) SetSize(size());
  }
  return count <= capacity();
}

void String::shrink_to_fit() {
  const Use self(this);
  if (!empty() && CapacityFor(size()) < buffer()->capacity) {
    auto* const own =
        static_cast<Buffer*>(AllocateArray(kType, CapacityFor(size()), IfFull::kGiveNull));
    if (own != nullptr && size() < own->capacity) {
      Fill(own, 0, Data(), size());
      slot_.Set(WordOf(own));
    }
  }
  if (empty()) slot_.Take();
}

void String::resize(size_type count, char character) {
  while (size() < count) append(count - size(), character);
  erase(count);
}

// Turns the `count` characters at `position` into a gap of `length`, for which there is room.
char* String::Reshape(size_type position, size_type count, size_type length) noexcept {
  if ((count | length) != 0) AdmitCaller();
  char* const gap = Data() + position;
  if (count != length) {
    MoveBytes(gap + length, gap + count, size() - position - count);
    SetSize(size() - count + length);
  }
  return gap;
}

String& String::erase(size_type position, size_type count) noexcept {
  Reshape(position, Text(*this).Part(position, count).size, 0);
  return *this;
}

String& String::replace(size_type position, size_type count, size_type copies, char character) {
  count = Text(*this).Part(position, count).size;
  while (copies > capacity() - (size() - count)) {
    Grow(copies - count);
    if (position > size()) position = size();
    count = Text(*this).Part(position, count).size;
  }
  __builtin_memset(Reshape(position, count, copies), character, copies);
  return *this;
}

String& String::replace(size_type position, size_type count, Text text) {
  count = Text(*this).Part(position, count).size;
  while (text.size > capacity() - (size() - count)) {
    Grow(text.size - count, &text);
    if (position > size()) position = size();
    count = Text(*this).Part(position, count).size;
  }
  char* const gap = Data() + position;
  if (text.size <= count) {
    MoveBytes(gap, text.data, text.size);
    Reshape(position, count, text.size);
    return *this;
  }

  // Whatever part of the text lies in this string's tail moves up with it.
  const Word tail = WordOf(gap + count);
  size_type unmoved = text.size;
  if (WordOf(text.data) - WordOf(Data()) < size()) {
    const size_type before_tail = WordOf(text.data) < tail ? tail - WordOf(text.data) : 0;
    if (before_tail < unmoved) unmoved = before_tail;
  }
  Reshape(position, count, text.size);
  MoveBytes(gap, text.data, unmoved);
  if (unmoved != text.size) {
    MoveBytes(gap + unmoved, text.data + unmoved + (text.size - count), text.size - unmoved);
  }
  return *this;
}

// Puts the last `tail` characters in the place of the `count` at `position`.
void String::MoveTailTo(size_type position, size_type count, size_type tail) noexcept {
  if (tail > size()) tail = size();
  const size_type others = size() - tail;
  if (position >= others) return;
  char* const first = Data() + position;
  Reverse(first, Data() + size());
  Reverse(first, first + tail);
  Reverse(first + tail, Data() + size());
  erase(position + tail, count);
}

String& String::AppendDigits(std::uint32_t magnitude, bool is_negative, int base) {
  char digits[33];
  const char* const first = WriteDigits(std::end(digits), magnitude, is_negative, base);
  return Append(first, static_cast<size_type>(std::end(digits) - first), nullptr);
}

String& String::AppendDigits(std::uint64_t magnitude, bool is_negative, int base) {
  char digits[65];
  const char* const first = WriteDigits(std::end(digits), magnitude, is_negative, base);
  return Append(first, static_cast<size_type>(std::end(digits) - first), nullptr);
}

}  // namespace tenure
