// What the checker and stress mode ask of a real-time heap. The references are weak, so that they
// do not bring that kind of heap into a program.

#ifndef TENURE_SRC_GC_INSPECT_REAL_TIME_HOOKS_HPP_
#define TENURE_SRC_GC_INSPECT_REAL_TIME_HOOKS_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

[[gnu::weak]] bool RealTimeHeapIsSound();

// A *rehearsal* is a phase that stress mode begins after one allocation's collection, and ends
// before the next, so that the program runs under each of the real-time heap's barriers.
[[gnu::weak]] void BeginRehearsal(std::size_t serial);
[[gnu::weak]] void FinishRehearsal();
[[gnu::weak]] void CancelRehearsal(Granule newest);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_INSPECT_REAL_TIME_HOOKS_HPP_
