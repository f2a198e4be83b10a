#ifndef TENURE_CONTAINERS_STRING_HPP_
#define TENURE_CONTAINERS_STRING_HPP_

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/buffer_iterator.hpp"
#include "tenure/internal/containers/text.hpp"

namespace tenure {
namespace internal {
struct Real;
}  // namespace internal

/// A `std::string` of one word, whose characters lie in the collected heap. docs/containers.md
/// lists what differs from the model.
///
/// A `Text` argument is a `String`, a `string_view` or a C string, and may be part of this string.
/// A position past the end is `kOutOfRange`. A call that finds no room is `kOutOfMemory`, and
/// halts: `try_reserve` first, to avoid that.
class String {
  using Text = internal::Text;
  using Index = internal::Index;
  using Lease = internal::Lease;
  using Position = const internal::BufferPosition<char, false>&;  // Either kind of iterator.
  using Chars = std::initializer_list<char>;

 public:
  using traits_type = std::char_traits<char>;
  using value_type = char;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = char&;
  using const_reference = const char&;
  using pointer = char*;
  using const_pointer = const char*;
  using iterator = internal::BufferIterator<char, false>;
  using const_iterator = internal::BufferIterator<const char, false>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  static constexpr size_type npos = std::string_view::npos;

  // Construction and assignment.

  constexpr String() noexcept = default;
  [[gnu::always_inline]] String(const char* text) : String(Text(text)) {}
  String(std::nullptr_t) = delete;  // A null pointer is not a string: pass "".
  String(std::string_view text) : String(text.data(), text.size()) {}
  String(const char* text, size_type count) : String(Text(text, count)) {}
  String(Chars chars) : String(chars.begin(), chars.size()) {}
  String(size_type count, char character) { append(count, character); }
  String(const String& other, size_type position) : String(Text(other), position, npos) {}
  String(Text text, size_type position, size_type count) : String(text.Part(position, count)) {}
  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  String(Iterator first, Iterator last) {
    append(std::move(first), std::move(last));
  }

  template <typename Same, typename = std::enable_if_t<std::is_same_v<Same, Text>>>
  TENURE_INTERNAL_FAST explicit String(const Same& text) {
    Create(text.data, text.size, text.buffer);
  }

  String(const String& other) : String(Text(other)) {}
  TENURE_INTERNAL_FAST String(String&& other) noexcept : slot_(internal::TakeFrom(other.slot_)) {}
  TENURE_INTERNAL_FAST String& operator=(String&&) noexcept = default;

  // Its slot is left null, for a copy that is under way when an allocation sets off its
  // destruction.
  TENURE_INTERNAL_FAST ~String() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): any text may be part of this string.
  String& operator=(const String& other) { return assign(Text(other)); }
  template <typename From, typename = std::enable_if_t<internal::kIsText<From>>>
  String& operator=(const From& text) {
    return assign(Text(text));
  }
  String& operator=(char character) { return assign(1, character); }
  String& operator=(Chars chars) { return assign(chars); }
  String& operator=(std::nullptr_t) = delete;  // A null pointer is not a string: call clear().

  String& assign(Text text) { return Assign(text.data, text.size, text.buffer); }
  String& assign(Text text, size_type position, size_type count = npos) {
    return assign(text.Part(position, count));
  }
  String& assign(const char* text, size_type count) { return assign(Text(text, count)); }
  String& assign(size_type count, char character) { return replace(0, npos, count, character); }
  String& assign(Chars chars) { return assign(chars.begin(), chars.size()); }
  template <typename Same, typename = std::enable_if_t<std::is_same_v<Same, String>>>
  String& assign(Same&& other) noexcept {
    return *this = std::forward<Same>(other);
  }
  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  String& assign(Iterator first, Iterator last) {
    return ReplaceByRange(0, size(), std::move(first), last);
  }

  // Size.

  TENURE_INTERNAL_FAST size_type size() const noexcept {
    return buffer() != nullptr ? buffer()->size : 0;
  }
  size_type length() const noexcept { return size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  size_type capacity() const noexcept { return buffer() != nullptr ? buffer()->capacity - 1 : 0; }
  size_type max_size() const noexcept { return internal::kTooManyBytes - 1; }

  /// Up to `count` characters, the string then allocates nothing.
  void reserve(size_type count) { Reserve(count, internal::Room::kTotal); }

#if __cplusplus <= 201703L
  /// C++17 lets this shrink the string, or do nothing. It does nothing.
  void reserve() noexcept {}
#endif

  /// The same, but gives false and changes nothing if there is no room.
  [[nodiscard]] bool try_reserve(size_type count) {
    return Reserve(count, internal::Room::kTryTotal);
  }

  /// Moves the characters to a buffer of their own size, if there is room for one.
  void shrink_to_fit();

  void resize(size_type count, char character = '\0');

  /// Keeps the capacity.
  void clear() noexcept {
    if (!empty()) SetSize(0);
  }

  // Access.

  /// These are valid for as long as those of a `std::string` would be.
  TENURE_INTERNAL_FAST char* data() noexcept { return Data(); }
  TENURE_INTERNAL_FAST const char* data() const noexcept { return Data(); }
  TENURE_INTERNAL_FAST const char* c_str() const noexcept { return Data(); }
  TENURE_INTERNAL_FAST std::string_view view() const noexcept { return {Data(), size()}; }

  /// These are `kOutOfRange` if there is no such character, but `[size()]` is the closing zero.
  /// The character stays alive until the full expression ends.
  TENURE_INTERNAL_FAST char& operator[](Index&& index) noexcept {
    return Lend(index, index.value, size() + 1);
  }
  TENURE_INTERNAL_FAST const char& operator[](Index&& index) const noexcept {
    return Lend(index, index.value, size() + 1);
  }
  char& at(Index&& index) noexcept { return Lend(index, index.value, size()); }
  const char& at(Index&& index) const noexcept { return Lend(index, index.value, size()); }
  char& front(Lease&& lease = Lease()) noexcept { return Lend(lease, 0, size()); }
  const char& front(Lease&& lease = Lease()) const noexcept { return Lend(lease, 0, size()); }
  char& back(Lease&& lease = Lease()) noexcept { return Lend(lease, size() - 1, size()); }
  const char& back(Lease&& lease = Lease()) const noexcept {
    return Lend(lease, size() - 1, size());
  }

  iterator begin() noexcept { return {buffer(), 0}; }
  iterator end() noexcept { return {buffer(), size()}; }
  const_iterator begin() const noexcept { return {buffer(), 0}; }
  const_iterator end() const noexcept { return {buffer(), size()}; }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  // Appending.

  void push_back(char character);
  void pop_back() noexcept {
    if (empty()) internal::Fail(Fault::kOutOfRange, this);
    SetSize(size() - 1);
  }

  TENURE_INTERNAL_FAST String& append(Text text) {
    return Append(text.data, text.size, text.buffer);
  }
  String& append(Text text, size_type position, size_type count = npos) {
    return append(text.Part(position, count));
  }
  String& append(const char* text, size_type count) { return append(Text(text, count)); }
  String& append(size_type count, char character) { return insert(size(), count, character); }
  String& append(Chars chars) { return append(chars.begin(), chars.size()); }
  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  String& append(Iterator first, Iterator last) {
    return ReplaceByRange(size(), 0, std::move(first), last);
  }

  [[gnu::always_inline]] String& operator+=(Text text) {
    return Append(text.data, text.size, text.buffer);
  }
  String& operator+=(Chars chars) { return append(chars); }
  TENURE_INTERNAL_FAST String& operator+=(char character) {
    push_back(character);
    return *this;
  }

  /// Appends the digits, in lower case, after a minus sign if it is negative. A base outside 2 to
  /// 36 is `kOutOfRange`. Only a 64-bit number links a 64-bit division.
  String& AppendNumber(int number, int base = 10) { return AppendInteger(number, base); }
  String& AppendNumber(long number, int base = 10) { return AppendInteger(number, base); }
  String& AppendNumber(long long number, int base = 10) { return AppendInteger(number, base); }
  String& AppendNumber(unsigned number, int base = 10) { return AppendInteger(number, base); }
  String& AppendNumber(unsigned long number, int base = 10) { return AppendInteger(number, base); }
  String& AppendNumber(unsigned long long number, int base = 10) {
    return AppendInteger(number, base);
  }

  template <typename Real, typename = std::enable_if_t<std::is_floating_point_v<Real>>>
  String& AppendNumber(Real, int = 0) = delete;  // Not an integer: AppendFixed(value, decimals).

  /// Appends what `printf("%.*f", decimals, value)` prints, for every value: the exact number,
  /// rounded to the nearest with halves going to an even digit, or `inf` or `nan`. It links neither
  /// `printf` nor floating-point arithmetic. Negative `decimals` are `kOutOfRange`.
  String& AppendFixed(float value, int decimals);
  String& AppendFixed(double value, int decimals);

  /// Appends what the C library's `vsnprintf` prints. An argument may be this string's `c_str()`.
  /// A format that the C library rejects is `kOutOfRange`. A result of 64 characters or more needs
  /// one character of spare capacity besides its own.
  [[gnu::format(printf, 2, 3)]] String& AppendFormat(const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    // `vsnprintf` is named only here, so a program that makes no such call links none of it.
    AppendPrinted(format, arguments, [](char* to, size_type room, const char* f, std::va_list a) {
      return __builtin_vsnprintf(to, room, f, a);
    });
    va_end(arguments);
    return *this;
  }

  // Editing by index.

  String& replace(size_type position, size_type count, Text text);
  String& replace(size_type position, size_type count, size_type copies, char character);
  String& replace(size_type position, size_type count, const char* text, size_type length) {
    return replace(position, count, Text(text, length));
  }
  String& replace(size_type position, size_type count, Text text, size_type from,
                  size_type length = npos) {
    return replace(position, count, text.Part(from, length));
  }

  String& insert(size_type position, Text text) { return replace(position, 0, text); }
  String& insert(size_type position, const char* text, size_type length) {
    return replace(position, 0, text, length);
  }
  String& insert(size_type position, Text text, size_type from, size_type length = npos) {
    return replace(position, 0, text, from, length);
  }
  String& insert(size_type position, size_type copies, char character) {
    return replace(position, 0, copies, character);
  }

  String& erase(size_type position = 0, size_type count = npos) noexcept;

  // Editing by iterator. One that is not in this string is `kOutOfRange`.

  String& replace(Position first, Position last, Text text) {
    return replace(IndexOf(first), Distance(first, last), text);
  }
  String& replace(Position first, Position last, const char* text, size_type length) {
    return replace(first, last, Text(text, length));
  }
  String& replace(Position first, Position last, size_type copies, char character) {
    return replace(IndexOf(first), Distance(first, last), copies, character);
  }
  String& replace(Position first, Position last, Chars chars) {
    return replace(first, last, chars.begin(), chars.size());
  }
  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  String& replace(Position first, Position last, Iterator from, Iterator to) {
    return ReplaceByRange(IndexOf(first), Distance(first, last), std::move(from), to);
  }

  iterator insert(Position position, char character) { return insert(position, 1, character); }
  iterator insert(Position position, size_type copies, char character) {
    return replace(position, position, copies, character).Near(position);
  }
  iterator insert(Position position, Chars chars) {
    return replace(position, position, chars).Near(position);
  }
  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  iterator insert(Position position, Iterator first, Iterator last) {
    return replace(position, position, std::move(first), std::move(last)).Near(position);
  }

  iterator erase(Position position) noexcept {
    if (IndexOf(position) == size()) internal::Fail(Fault::kOutOfRange, this);
    return erase(position.index(), 1).Near(position);
  }
  iterator erase(Position first, Position last) noexcept {
    return erase(IndexOf(first), Distance(first, last)).Near(first);
  }

  void swap(String& other) noexcept { internal::Exchange(slot_, other.slot_); }
  friend void swap(String& a, String& b) noexcept { a.swap(b); }

  /// As C++20's `std::erase_if` and `std::erase`: they give the number of characters erased.
  template <typename Predicate>
  friend size_type erase_if(String& string, Predicate is_doomed) {
    const internal::Use self(&string);
    iterator kept = string.begin();
    for (const char character : string) {
      if (!is_doomed(character)) *kept++ = character;
    }
    const auto erased = static_cast<size_type>(string.end() - kept);
    string.erase(kept, string.end());
    return erased;
  }
  friend size_type erase(String& string, char doomed) noexcept {
    return erase_if(string, [doomed](char character) { return character == doomed; });
  }

  // Parts and searches.

  [[nodiscard]] String substr(size_type position = 0, size_type count = npos) const {
    return String(Text(*this).Part(position, count));
  }

  size_type copy(char* to, size_type count, size_type position = 0) const noexcept {
    const Text part = Text(*this).Part(position, count);
    internal::MoveBytes(to, part.data, part.size);
    return part.size;
  }

#define TENURE_INTERNAL_SEARCH(name, start)                                              \
  size_type name(Text text, size_type position = start) const noexcept {                 \
    return view().name(text.view(), position);                                           \
  }                                                                                      \
  size_type name(char character, size_type position = start) const noexcept {            \
    return view().name(character, position);                                             \
  }                                                                                      \
  size_type name(const char* text, size_type position, size_type count) const noexcept { \
    return view().name(text, position, count);                                           \
  }
  TENURE_INTERNAL_SEARCH(find, 0)
  TENURE_INTERNAL_SEARCH(rfind, npos)
  TENURE_INTERNAL_SEARCH(find_first_of, 0)
  TENURE_INTERNAL_SEARCH(find_last_of, npos)
  TENURE_INTERNAL_SEARCH(find_first_not_of, 0)
  TENURE_INTERNAL_SEARCH(find_last_not_of, npos)
#undef TENURE_INTERNAL_SEARCH

  bool contains(Text text) const noexcept { return find(text) != npos; }
  bool contains(char character) const noexcept { return find(character) != npos; }
  bool starts_with(Text text) const noexcept {
    return text.size <= size() && internal::EqualBytes(Data(), text.data, text.size);
  }
  bool starts_with(char character) const noexcept { return !empty() && front() == character; }
  bool ends_with(Text text) const noexcept {
    return text.size <= size() &&
           internal::EqualBytes(Data() + (size() - text.size), text.data, text.size);
  }
  bool ends_with(char character) const noexcept { return !empty() && back() == character; }

  // Comparison.

  int compare(Text text) const noexcept { return view().compare(text.view()); }
  int compare(size_type position, size_type count, Text text) const noexcept {
    return Text(*this).Part(position, count).view().compare(text.view());
  }
  int compare(size_type position, size_type count, const char* text,
              size_type length) const noexcept {
    return compare(position, count, Text(text, length));
  }
  int compare(size_type position, size_type count, Text text, size_type from,
              size_type length = npos) const noexcept {
    return compare(position, count, text.Part(from, length));
  }

  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator==(const A& a, const B& b) noexcept {
    return internal::IsEqual(a, b);
  }
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator!=(const A& a, const B& b) noexcept {
    return !internal::IsEqual(a, b);
  }
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator<(const A& a, const B& b) noexcept {
    return Text(a).view() < Text(b).view();
  }
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator>(const A& a, const B& b) noexcept {
    return Text(a).view() > Text(b).view();
  }
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator<=(const A& a, const B& b) noexcept {
    return Text(a).view() <= Text(b).view();
  }
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend bool operator>=(const A& a, const B& b) noexcept {
    return Text(a).view() >= Text(b).view();
  }
#if __cplusplus > 201703L
  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend std::strong_ordering operator<=>(const A& a, const B& b) noexcept {
    return Text(a).view().compare(Text(b).view()) <=> 0;
  }
#endif

  // Concatenation. A temporary on the left is appended to.

  template <typename A, typename B, typename = internal::IfTexts<A, B>>
  friend String operator+(const A& a, const B& b) {
    return Join(a, b);
  }
  template <typename B, typename = internal::IfTexts<String, B>>
  friend String operator+(String&& a, const B& b) {
    return std::move(a += b);
  }
  template <typename A, typename = internal::IfTexts<A, A>>
  friend String operator+(const A& a, char b) {
    return Join(a, {&b, 1});
  }
  template <typename B, typename = internal::IfTexts<B, B>>
  friend String operator+(char a, const B& b) {
    return Join({&a, 1}, b);
  }
  template <typename Same, typename = std::enable_if_t<std::is_same_v<Same, String>>>
  friend String operator+(Same&& a, char b) {
    return std::move(a += b);
  }

  /// For any stream that takes a `string_view`. A freestanding build has no `std::ostream` to name.
  template <typename Stream, typename = typename Stream::traits_type>
  friend auto operator<<(Stream& stream, const String& string)
      -> decltype(stream << std::string_view()) {
    return stream << string.view();
  }

 private:
  friend Text;

  TENURE_INTERNAL_FAST internal::Buffer* buffer() const noexcept {
    return internal::TargetOf<internal::Buffer>(slot_);
  }
  TENURE_INTERNAL_FAST char* Data() const noexcept {
    return buffer() != nullptr ? internal::CharsOf(buffer()) : internal::empty_text;
  }
  TENURE_INTERNAL_FAST void SetSize(size_type count) noexcept {
    internal::AdmitCaller();
    internal::Buffer* const own = buffer();
    own->size = count;
    internal::CharsOf(own)[count] = '\0';
  }

  TENURE_INTERNAL_FAST char& Lend(Lease& lease, size_type index, size_type limit) const noexcept {
    if (index >= limit) internal::Fail(Fault::kOutOfRange, this);
    return lease.Lend(buffer(), Data() + index);
  }

  size_type IndexOf(Position position) const noexcept { return position.IndexIn(buffer()); }
  size_type Distance(Position first, Position last) const noexcept {
    if (last < first) internal::Fail(Fault::kOutOfRange, this);
    return IndexOf(last) - first.index();
  }

  // The same index, in the buffer that there is now.
  iterator Near(Position position) noexcept {
    return {buffer(), position.index() < size() ? position.index() : size()};
  }

  // These take a `Text` apart, so that it travels in registers.
  void Create(const char* text, size_type count, const internal::Buffer* home);
  String& Assign(const char* text, size_type count, const internal::Buffer* home);
  String& Append(const char* text, size_type count, const internal::Buffer* home);
  String& AppendSlowly(const char* text, size_type count, const internal::Buffer* home);

  static String Join(const Text& a, const Text& b);
  bool Reserve(size_type count, internal::Room room);
  void Grow(size_type extra, Text* text = nullptr);
  char* Reshape(size_type position, size_type count, size_type length) noexcept;
  void MoveTailTo(size_type position, size_type count, size_type tail) noexcept;
  String& AppendDigits(std::uint32_t magnitude, bool is_negative, int base);
  String& AppendDigits(std::uint64_t magnitude, bool is_negative, int base);
  String& AppendReal(const internal::Real& real, int decimals);
  void AppendPrinted(const char* format, std::va_list arguments,
                     int (*print)(char*, size_type, const char*, std::va_list));

  template <typename Integer>
  TENURE_INTERNAL_FAST String& AppendInteger(Integer number, int base) {
    using Magnitude = std::conditional_t<sizeof(Integer) <= 4, std::uint32_t, std::uint64_t>;
    const auto bits = static_cast<Magnitude>(number);
    if constexpr (std::is_signed_v<Integer>) {
      if (number < 0) return AppendDigits(0 - bits, true, base);
    }
    return AppendDigits(bits, false, base);
  }

  // Other ranges than runs are appended first, which leaves a range of this string's as it is.
  template <typename Iterator>
  String& ReplaceByRange(size_type position, size_type count, Iterator first,
                         const Iterator& last) {
    if (first == last) return erase(position, count);
    if constexpr (internal::kIsRunOf<Iterator, char>) {
      const auto length = static_cast<size_type>(last - first);
      return replace(position, count, internal::AddressOfRun(first, length), length);
    } else {
      const internal::Use self(this);
      const internal::Use old(buffer());
      size_type added = 0;
      internal::Rollback rollback([&] { erase(added < size() ? size() - added : 0); });
      for (; first != last; ++first) {
        push_back(static_cast<char>(*first));
        ++added;
      }
      rollback.Keep();
      MoveTailTo(position, count, added);
      return *this;
    }
  }

  internal::Slot slot_;
};

template <>
inline constexpr bool kRelocatable<String> = true;

namespace internal {

template <>
inline constexpr bool kIsLeafHandle<String> = true;
template <>
inline constexpr bool kNeedsDestroying<String> = false;

TENURE_INTERNAL_FAST Text::Text(const String& string) noexcept
    : Text(string.data(), string.size(), string.buffer()) {}

}  // namespace internal
}  // namespace tenure

/// The same as the hash of its `string_view`. It takes any text, and allocates nothing.
template <>
struct std::hash<tenure::String> {
  using is_transparent = void;

  std::size_t operator()(tenure::internal::Text text) const noexcept {
    return std::hash<std::string_view>()(text.view());
  }
};

#endif  // TENURE_CONTAINERS_STRING_HPP_
