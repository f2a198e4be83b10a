#ifndef TENURE_SRC_GC_COLLECTOR_HPP_
#define TENURE_SRC_GC_COLLECTOR_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// A kind of collection. `stack` is where the program's frames and registers begin.
using Collection = void (*)(const Word* stack);

void CollectYoung(const Word* stack);
void CollectAll(const Word* stack);

/// Moves the survivors in `condemned` to generation 1, and destroys the rest. The dirty list must
/// have every slot outside the range that refers there, and `used` must not count the range.
void Evacuate(Range condemned, std::size_t largest, const Word* stack);

/// Runs a collection. The caller has passed `CheckCaller`.
void Run(Collection collection);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_COLLECTOR_HPP_
