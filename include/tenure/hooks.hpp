// The functions that an application may replace, by defining them in a source file of the
// executable. `OnFault`, from <tenure/fault.hpp>, is one too.

#ifndef TENURE_HOOKS_HPP_
#define TENURE_HOOKS_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/fault.hpp"

namespace tenure {

/// Bracket a constant few instructions, and never user code. `ExitCritical` is given what
/// `EnterCritical` returned. The defaults mask interrupts through PRIMASK, which unprivileged code
/// cannot do; on a host they take a mutex. Replace both or neither.
std::uint32_t EnterCritical();
void ExitCritical(std::uint32_t state);

/// Bracket the initialisation of a local static under `tenure::guards`. The defaults do nothing; a
/// recursive mutex lets one task wait for another's initialiser. Never called from an interrupt
/// handler.
void LockStaticInit();
void UnlockStaticInit();

/// Take and give the heap's mutex, which only the outermost `RunWithHeap` of a task does. If
/// `LockStaticInit` is defined it must use the same recursive mutex, or tasks can deadlock.
/// `UnlockHeap` must let a waiting task of the caller's priority have the mutex before the caller
/// can take it again. The defaults do nothing.
void LockHeap();
void UnlockHeap();

/// Takes the heap's mutex and gives true, or gives false at once. The default gives false while
/// another task has the heap, and otherwise calls `LockHeap`, which waits if it loses a race.
bool TryLockHeap();

/// Any address that tells tasks apart. The default is null: all callers then count as one task.
const void* CurrentTask();

/// Called when a full collection has left no room for `bytes`. Drop caches, without allocating, and
/// give true to have the heap collect and try again. For one request it is called again only if the
/// last call led to memory being freed. The default gives false.
bool OnLowMemory(std::size_t bytes);

}  // namespace tenure

#endif  // TENURE_HOOKS_HPP_
