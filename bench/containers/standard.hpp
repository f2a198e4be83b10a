#include <charconv>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "../allocators/c_heap.hpp"

namespace bench {

template <typename T>
using Deque = std::deque<T>;
template <typename Signature>
using Function = std::function<Signature>;
template <typename Key, typename Value>
using HashMap = std::unordered_map<Key, Value>;
using String = std::string;
template <typename T>
using Vector = std::vector<T>;

// The quickest way that the standard library has: `to_string` would make a second string.
inline void AppendNumber(String& text, std::uint32_t number) {
  char digits[10];
  const char* const end = std::to_chars(digits, digits + sizeof digits, number).ptr;
  text.append(digits, static_cast<std::size_t>(end - digits));
}

}  // namespace bench
