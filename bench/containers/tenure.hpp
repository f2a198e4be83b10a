#include "../allocators/tenure_heap.hpp"
#include "tenure/containers.hpp"

namespace bench {

using tenure::Deque;
using tenure::Function;
using tenure::HashMap;
using tenure::String;
using tenure::Vector;

[[gnu::always_inline]] inline void AppendNumber(String& text, std::uint32_t number) {
  text.AppendNumber(number);
}

}  // namespace bench
