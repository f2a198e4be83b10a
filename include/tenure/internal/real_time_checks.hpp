// What `GC::Verify` and stress mode ask of a real-time heap. Only a program that has both may link
// it. A reference from either would keep it in programs without the other, even a weak reference,
// wherever every object file is in the link. So the code that makes such a heap offers the table,
// and nothing but the checkers looks for the offer.

#ifndef TENURE_INTERNAL_REAL_TIME_CHECKS_HPP_
#define TENURE_INTERNAL_REAL_TIME_CHECKS_HPP_

#include <cstddef>

#include "tenure/internal/units.hpp"

namespace tenure::internal {

struct RealTimeChecks {
  bool (*is_sound)();

  // A *rehearsal* is a phase that stress mode begins after one allocation's collection, and ends
  // before the next, so that the program runs under each of the real-time heap's barriers.
  void (*begin_rehearsal)(std::size_t serial);
  void (*finish_rehearsal)();
  void (*cancel_rehearsal)(Granule newest);
};

extern const RealTimeChecks kRealTimeChecks;

/// Only while the heap is a real-time one.
inline const RealTimeChecks& OfferedChecks() {
  return *static_cast<const RealTimeChecks*>(port::OfferedTable());
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_REAL_TIME_CHECKS_HPP_
