// Text works where every unaligned access faults, if it and Tenure are compiled with
// -mno-unaligned-access.

#include <cstddef>
#include <cstdint>

#include "tenure/containers.hpp"

namespace {

using namespace tenure;

Heap<8192> heap;

bool WorksAt(std::size_t offset, std::size_t length) {
  const String all = "0123456789abcdefghij";
  const String part = all.substr(offset, length);
  String text(offset, '-');
  text += part;
  text.insert(1 % text.size(), part).erase(1 % (offset + length), length);
  HashSet<String> keys = {part};
  return text.ends_with(part) && keys.contains(all.view().substr(offset, length));
}

}  // namespace

int main() {
  constexpr std::uint32_t kTrapUnaligned = 1U << 3;
  auto& control = *reinterpret_cast<volatile std::uint32_t*>(0xE000ED14);  // SCB->CCR
  control = control | kTrapUnaligned;
  if ((control & kTrapUnaligned) == 0) return 2;

  int failures = 0;
  for (std::size_t offset = 0; offset != 4; ++offset) {
    for (std::size_t length = 1; length != 14; ++length)
      failures |= WorksAt(offset, length) ? 0 : 1;
  }
  control = control & ~kTrapUnaligned;
  return failures;
}
