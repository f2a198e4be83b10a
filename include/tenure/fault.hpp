#ifndef TENURE_FAULT_HPP_
#define TENURE_FAULT_HPP_

#include "tenure/internal/standard.hpp"

namespace tenure {

/// Every failure that the library detects, in every build. `Describe` explains each one.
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

/// The fault's name, cause and remedy, as one line. Costs no flash unless it is called.
const char* Describe(Fault fault);

/// Called for every fault, outside the library's critical sections. `address` is the object,
/// handler or `Pointer` concerned, or null.
///
/// The application may define it, in a source file of the executable. The default halts; on a host
/// it prints `Describe` and aborts. If it returns from `kAtexitPoolFull` or `kOutOfMemory`, the
/// failed call gives non-zero or null and nothing else is harmed. After any other fault the library
/// halts.
void OnFault(Fault fault, const void* address);

}  // namespace tenure

#endif  // TENURE_FAULT_HPP_
