// Each text sums up the fault's entry in docs/faults.md, which lists every cause.

#include "tenure/fault.hpp"

namespace tenure {

[[gnu::weak]] const char* Describe(Fault fault) {
  switch (fault) {
    case Fault::kAtexitPoolFull:
      return "kAtexitPoolFull: the atexit pool has no free entry; raise TENURE_ATEXIT_POOL, or the "
             "ATEXIT_BUDGET of a fitted pool";
    case Fault::kOutOfMemory:
      return "kOutOfMemory: the heap has no room for this request; enlarge the Heap, release "
             "Pointers and Pins, or ask with TryMake or try_reserve";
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
      return "kTerminate: std::terminate or abort was called, as by a throw or a failed assert; "
             "find the caller in the backtrace";
    case Fault::kNoHeap:
      return "kNoHeap: the collected heap was used while no Heap exists; construct a Heap first, "
             "and declare it [[gnu::init_priority(101)]] if other globals allocate";
    case Fault::kSecondHeap:
      return "kSecondHeap: a Heap was constructed while another exists; destroy that one first";
    case Fault::kRootsFull:
      return "kRootsFull: there is no room to record another Pointer outside the heap; enlarge "
             "the Heap, raise HeapOptions::root_bytes if it is set, or keep the Pointers in a "
             "tenure::Vector";
    case Fault::kForeignPointer:
      return "kForeignPointer: an address is in no live collected object, or is no block from "
             "Allocate; create the object with Make, and free each block once";
    case Fault::kMisalignedPointer:
      return "kMisalignedPointer: a Pointer lies at an unaligned address; take it out of the "
             "packed struct";
    case Fault::kUnknownStack:
      return "kUnknownStack: the heap was used by a task that does not have it, or on a stack "
             "whose base is not known; wrap the code in RunWithHeap";
    case Fault::kHeapBusy:
      return "kHeapBusy: another task has the heap, and this one cannot wait or has waited too "
             "long; link your kernel's adapter or define LockHeap, and in a timer callback call "
             "TryRunWithHeap";
    case Fault::kHeapInInterrupt:
      return "kHeapInInterrupt: an interrupt handler used the heap, changed a Pointer or a Pin, "
             "or called a Function; let it read through a Pin, and leave the rest to the main "
             "loop or a task";
    case Fault::kHeapInDestructor:
      return "kHeapInDestructor: a destructor collected, blocked, or stored an object that cannot "
             "live on, or OnLowMemory allocated; record the work, and do it afterwards";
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
      return "kBadHeapOptions: a region, option, pause, alignment or stress period cannot work, "
             "or the Heap is on an abandoned stack; correct the argument, or make the Heap a "
             "global";
    case Fault::kNullPointer:
      return "kNullPointer: a null Pointer, Pin or C string, or an empty Function, was used; test "
             "it first, also in a destructor if the Pointer may close a cycle";
    case Fault::kOutOfRange:
      return "kOutOfRange: an index, key or iterator is outside its container, or stale; check the "
             "size or the key first, and renew iterators after a change";
    case Fault::kStaleToken:
      return "kStaleToken: a Token was used after Take, or after its heap ended; take each Token "
             "once";
    case Fault::kUnsearchedRam:
      return "kUnsearchedRam: stress mode found a Pointer in RAM that is not searched for raw "
             "pointers; describe that memory with a RamRange";
  }
  return "unknown fault: this value is not a tenure::Fault";
}

}  // namespace tenure
