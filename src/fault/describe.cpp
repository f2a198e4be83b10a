#include "tenure/fault.hpp"

namespace tenure {

[[gnu::weak]] const char* Describe(Fault fault) {
  switch (fault) {
    case Fault::kAtexitPoolFull:
      return "kAtexitPoolFull: the atexit pool has no free entry; raise TENURE_ATEXIT_POOL, or the "
             "ATEXIT_BUDGET of a fitted pool";
    case Fault::kOutOfMemory:
      return "kOutOfMemory: the heap has no room for this object; enlarge the Heap, release "
             "Pointers and Pins, or call TryMake";
    case Fault::kAtexitSealed:
      return "kAtexitSealed: a destructor or handler was registered after SealAtexit; construct "
             "the object earlier, or hold it in NoDestructor";
    case Fault::kGuardReentered:
      return "kGuardReentered: a local static was entered during its own initialisation; "
             "initialise it before enabling the interrupt, end the recursion, or define "
             "LockStaticInit for tasks";
    case Fault::kPureVirtualCall:
      return "kPureVirtualCall: a pure or deleted virtual function was called; do not call it "
             "while its object is being constructed or destroyed";
    case Fault::kDeleteWithoutHeap:
      return "kDeleteWithoutHeap: operator delete was called in an image with no heap; call the "
             "destructor instead";
    case Fault::kLibraryError:
      return "kLibraryError: the standard library tried to throw; check the index, value or "
             "callable before using it";
    case Fault::kTerminate:
      return "kTerminate: std::terminate or abort was called; find its caller in the backtrace";
    case Fault::kNoHeap:
      return "kNoHeap: the collected heap was used while no Heap exists; construct a Heap first, "
             "and for the sake of other globals declare it [[gnu::init_priority(101)]]";
    case Fault::kSecondHeap:
      return "kSecondHeap: a Heap was constructed while another exists; destroy that one first";
    case Fault::kRootsFull:
      return "kRootsFull: there is no room to record another Pointer outside the heap; enlarge the "
             "Heap, raise HeapOptions::root_bytes, or keep them in a Vector";
    case Fault::kForeignPointer:
      return "kForeignPointer: a Pointer was given an address that is not in a collected object; "
             "create the object with Make";
    case Fault::kMisalignedPointer:
      return "kMisalignedPointer: a Pointer lies at an unaligned address; take it out of the "
             "packed struct";
    case Fault::kUnknownStack:
      return "kUnknownStack: the heap was used on a stack whose base is not known; wrap the code "
             "in RunWithHeap";
    case Fault::kHeapBusy:
      return "kHeapBusy: another task has the heap, and this one cannot wait or has waited too "
             "long; link your kernel's adapter or define LockHeap, and in a timer callback call "
             "TryRunWithHeap";
    case Fault::kHeapInInterrupt:
      return "kHeapInInterrupt: an interrupt handler used the heap; hand it the raw address from "
             "a Pin";
    case Fault::kHeapInDestructor:
      return "kHeapInDestructor: a collected object's destructor allocated, collected or revived "
             "an object; do that work outside it";
    case Fault::kCollectForbidden:
      return "kCollectForbidden: GC::Collect was called inside a NoCollectScope; call it after "
             "the scope ends";
    case Fault::kUnownedNew:
      return "kUnownedNew: the result of new (p) T reached no Pointer; assign it in the same "
             "expression, or call Make";
    case Fault::kPinOutlivesHeap:
      return "kPinOutlivesHeap: the Heap was destroyed while a Pin held an object; stop the "
             "transfer and reset the Pin first";
    case Fault::kBadHeapOptions:
      return "kBadHeapOptions: the heap's region, options, pause or an alignment cannot work; "
             "leave room for objects, lengthen the pause, align to a power of two, or keep the "
             "Heap off an abandoned stack";
    case Fault::kNullPointer:
      return "kNullPointer: a null Pointer or an empty Function was used; test it first, and in a "
             "destructor reach other objects through a WeakPointer";
    case Fault::kOutOfRange:
      return "kOutOfRange: an index, key or iterator is outside its container, or stale; check the "
             "size or the key first, and renew iterators after a change";
    case Fault::kStaleToken:
      return "kStaleToken: a Token was used after Take, or after its heap ended; take each Token "
             "once";
    case Fault::kUnsearchedRam:
      return "kUnsearchedRam: stress mode found a Pointer in RAM that is not searched for raw "
             "pointers; give that bank a RamRange";
  }
  return "unknown fault: this value is not a tenure::Fault";
}

}  // namespace tenure
