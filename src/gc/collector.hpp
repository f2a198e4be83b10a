#ifndef TENURE_SRC_GC_COLLECTOR_HPP_
#define TENURE_SRC_GC_COLLECTOR_HPP_

#include "../port/stack.hpp"
#include "roots.hpp"
#include "space.hpp"

namespace tenure::internal {

/// A kind of collection. `stack` is where the program's frames and registers begin.
using Collection = void (*)(const Word* stack);

void CollectYoung(const Word* stack);
void CollectAll(const Word* stack);

/// Moves the condemned survivors to generation 1, and destroys the rest. The dirty list must have
/// every other slot that refers to the range, and `used` must not count it.
void Evacuate(std::size_t largest, const Word* stack);

/// Runs a collection. The caller has passed `CheckCaller`.
TENURE_INTERNAL_FAST void Run(Collection collection) {
  CloseRun();
  FileRecentSlots();
  heap_state.collecting = true;
  port::CallWithRegistersOnStack(collection);
  heap_state.collecting = false;
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_COLLECTOR_HPP_
