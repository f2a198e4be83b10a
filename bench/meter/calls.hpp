// Follows calls and returns from the branches alone, because a plugin cannot read registers.

#ifndef TENURE_BENCH_METER_CALLS_HPP_
#define TENURE_BENCH_METER_CALLS_HPP_

#include <cstdint>
#include <vector>

namespace meter {

enum class Exit { kCall, kPerhapsReturn, kOther };

/// Classifies the Thumb instruction that starts at `code`.
inline Exit ExitOf(const std::uint16_t* code) {
  const auto is = [code](int half, unsigned mask, unsigned bits) {
    return (code[half] & mask) == bits;
  };
  const bool bl = is(0, 0xF800, 0xF000) && is(1, 0xD000, 0xD000);
  const bool blx = is(0, 0xFF87, 0x4780);
  const bool bx = is(0, 0xFF87, 0x4700);
  const bool pop_pc = is(0, 0xFF00, 0xBD00) || (is(0, 0xFFFF, 0xE8BD) && is(1, 0x8000, 0x8000));
  const bool load_pc = is(0, 0xFFFF, 0xF85D) && is(1, 0xF000, 0xF000);
  if (bl || blx) return Exit::kCall;
  return bx || pop_pc || load_pc ? Exit::kPerhapsReturn : Exit::kOther;
}

/// An address in the code.
struct Site {
  std::uint32_t awaited = 0;  // How many unfinished calls would return here.
};

class CallStack {
 public:
  std::size_t depth() const { return sites_.size(); }

  void Call(Site& return_site) {
    ++return_site.awaited;
    sites_.push_back(&return_site);
  }

  /// Ends the newest call that awaits `site`, if any does. Newer ones end too: Thumb-1 code also
  /// uses `bl` for long jumps and switches, which never come back.
  void ReturnTo(const Site& site) {
    for (bool found = site.awaited == 0; !found; sites_.pop_back()) {
      --sites_.back()->awaited;
      found = sites_.back() == &site;
    }
  }

 private:
  std::vector<Site*> sites_;
};

}  // namespace meter

#endif  // TENURE_BENCH_METER_CALLS_HPP_
