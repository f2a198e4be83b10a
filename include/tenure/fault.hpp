#ifndef TENURE_FAULT_HPP_
#define TENURE_FAULT_HPP_

#include "tenure/internal/standard.hpp"

namespace tenure {

/// Every failure that the library detects, in every build. docs/faults.md lists the causes of each.
enum class Fault {
  kAtexitPoolFull = 1,
  kOutOfMemory,
  kAtexitSealed,
  kGuardReentered,
  kPureVirtualCall,
  kDeleteWithoutHeap,
  kLibraryError,
  kTerminate,
  kNoHeap,
  kSecondHeap,
  kRootsFull,
  kForeignPointer,
  kMisalignedPointer,
  kUnknownStack,
  kHeapBusy,
  kHeapInInterrupt,
  kHeapInDestructor,
  kCollectForbidden,
  kUnownedNew,
  kPinOutlivesHeap,
  kBadHeapOptions,
  kNullPointer,
  kOutOfRange,
  kStaleToken,
  kUnsearchedRam,
};

/// The fault's name, and its usual cause and remedy, as one line. Costs no flash unless called.
const char* Describe(Fault fault);

/// Called for every fault, outside the library's critical sections. `address` is the object,
/// handler or `Pointer` concerned, or null.
///
/// The application may define it, in a source file of the executable. The default halts; on a host
/// it prints `Describe` and aborts.
///
/// If it returns from `kAtexitPoolFull`, the registration gives non-zero. If it returns from
/// `kOutOfMemory`, `Make` and its relatives give null, but a container, a `Function` or an
/// `Allocator` halts, because it has no way to report the failure. Any other fault halts too.
void OnFault(Fault fault, const void* address);

}  // namespace tenure

#endif  // TENURE_FAULT_HPP_
