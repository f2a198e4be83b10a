// Sums up a run's pauses. Times are counts of instructions.

#ifndef TENURE_BENCH_METER_PAUSES_HPP_
#define TENURE_BENCH_METER_PAUSES_HPP_

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace meter {

struct Pause {
  std::uint64_t begin, end;

  std::uint64_t length() const { return end - begin; }
};

/// How many pauses have each length.
inline std::map<std::uint64_t, std::uint64_t> CountLengths(const std::vector<Pause>& pauses) {
  std::map<std::uint64_t, std::uint64_t> counts;
  for (const Pause& pause : pauses) ++counts[pause.length()];
  return counts;
}

/// The most that the pauses, which are in order, take of any stretch of `window` instructions.
/// Some such stretch ends where a pause does.
inline std::uint64_t MostPaused(const std::vector<Pause>& pauses, std::uint64_t window) {
  std::uint64_t most = 0;
  std::uint64_t sum = 0;
  auto oldest = pauses.begin();
  for (const Pause& newest : pauses) {
    const std::uint64_t from = newest.end - std::min(newest.end, window);
    for (sum += newest.length(); oldest->end < from; ++oldest) sum -= oldest->length();
    most = std::max(most, sum - (std::max(from, oldest->begin) - oldest->begin));
  }
  return most;
}

}  // namespace meter

#endif  // TENURE_BENCH_METER_PAUSES_HPP_
