#include "window.hpp"

namespace tenure::internal {
namespace {

[[gnu::noinline]] Bits SlotsOf(Word page) {
  const std::uint8_t* const marks = &gate.MarkOf(page);
  Bits slots = 0;
  for (std::size_t index = 0; index != kBitsPerUnit; index += kWordBytes) {
    if (*reinterpret_cast<const AnyWord*>(marks + index) == 0) continue;
    for (std::size_t i = index; i != index + kWordBytes; ++i) {
      if (marks[i] != 0) slots |= BitFor(i);
    }
  }
  return slots;
}

// Sets the marks of these slots, and gives their share of the checksum. The multiplier keeps that
// from looking like a raw pointer.
[[gnu::noinline]] Word SetMarks(Word page, Bits slots, std::uint8_t mark) {
  Word sum = 0;
  while (slots != 0) {
    const Word address = page + TakeFirstBit(slots) * kWordBytes;
    gate.MarkOf(address) = mark;
    sum += *reinterpret_cast<const AnyWord*>(address);
  }
  return sum * kGoldenRatio;
}

}  // namespace

void Window::Extend(Word page, RootPage* filed) {
  begin_ = Min(begin_, page);
  bytes_ += kRootPageBytes;
  if (filed == nullptr) return;
  expected_ += SetMarks(page, filed->slots, 1);
  roots.Remove(filed, kAllBits);
}

RootPage Window::File(End which) {
  const Word page = which == End::kLow ? begin_ : end() - kRootPageBytes;
  const Bits slots = SlotsOf(page);
  if (slots != 0) roots.NewPage(page)->slots = slots;
  expected_ -= SetMarks(page, slots, 0);
  bytes_ -= kRootPageBytes;
  if (which == End::kLow) begin_ += kRootPageBytes;
  return {page, slots, nullptr};
}

Word Window::Checksum() const {
  Word sum = 0;
  for (Word address = begin_; address != end(); address += 4 * kWordBytes) {
    const std::uint8_t* const marks = &gate.MarkOf(address);
    const auto* const words = reinterpret_cast<const AnyWord*>(address);
    if (marks[0] != 0) sum += words[0];
    if (marks[1] != 0) sum += words[1];
    if (marks[2] != 0) sum += words[2];
    if (marks[3] != 0) sum += words[3];
  }
  return sum * kGoldenRatio;
}

}  // namespace tenure::internal
