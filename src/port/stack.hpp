// What the collected heap needs to know about stacks. They grow down, from their base.

#ifndef TENURE_SRC_PORT_STACK_HPP_
#define TENURE_SRC_PORT_STACK_HPP_

#include <cstdint>

namespace tenure::internal::port {

/// Tries to confirm the main stack's base, unless that has been done. Gives whether it is known.
bool FindMainStack();

/// The main stack's base, if it is confirmed and the caller is running on that stack. Otherwise 0.
std::uintptr_t MainStackBase();

/// Calls `function` with these words, and the address from which the stack holds the callers'
/// frames and their callee-saved registers, floating-point ones included.
using Entry = std::uintptr_t (*)(std::uintptr_t a, std::uintptr_t b, std::uintptr_t c,
                                 const std::uintptr_t* stack);
std::uintptr_t CallWithRegistersOnStack(std::uintptr_t a, std::uintptr_t b, std::uintptr_t c,
                                        Entry function);

using Visitor = void (*)(std::uintptr_t begin, std::uintptr_t end, std::uintptr_t context);

#if defined(__unix__) || defined(__APPLE__)

/// Where AddressSanitizer keeps the calling task's locals, away from its stack.
void* MovedLocals();

/// Calls `visit` on the memory that holds the locals of the frames in [begin, end), whose task got
/// `moved_locals` from `MovedLocals`.
void ForEachLocalsArea(std::uintptr_t begin, std::uintptr_t end, Visitor visit,
                       std::uintptr_t context, void* moved_locals = MovedLocals());

/// Where on the stack the frame lies that has the local at this address. Any other address is given
/// back.
std::uintptr_t PlaceOnStack(std::uintptr_t address);

/// Every thread has a main stack here, and none can see where another's frames end.
inline bool VisitIdleMainStack(Visitor, std::uintptr_t, bool) { return true; }

#else  // Firmware keeps its locals on the stack.

inline void* MovedLocals() { return nullptr; }
inline std::uintptr_t PlaceOnStack(std::uintptr_t address) { return address; }

inline void ForEachLocalsArea(std::uintptr_t begin, std::uintptr_t end, Visitor visit,
                              std::uintptr_t context, void* /*moved_locals*/ = nullptr) {
  visit(begin, end, context);
}

/// Calls `visit` on the frames of the main stack, unless the caller is running on it. Gives false
/// if they may go deeper than the caller can see. They cannot if that stack `has_ended`.
bool VisitIdleMainStack(Visitor visit, std::uintptr_t context, bool has_ended);

#endif

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_STACK_HPP_
