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

/// A plain mutex, which only the outermost `RunWithHeap` of a task takes. The defaults do nothing.
void LockHeap();
void UnlockHeap();

/// Any address that tells tasks apart. The default is null, for unknown.
const void* CurrentTask();

/// A full collection left no room for `bytes`. Drop caches, without allocating, and give true to
/// try again. It is asked again only while that frees memory. The default gives false.
bool OnLowMemory(std::size_t bytes);

}  // namespace tenure

#endif  // TENURE_HOOKS_HPP_
