#include "../stack.hpp"

#include "sections.hpp"
#include "tenure/internal/port/registers.hpp"

// Each linker script and C library has its own name for the main stack's base.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] extern char __stack[], _estack[], __StackTop[];
[[gnu::weak]] extern std::uintptr_t __stack_base__;  // The debugger tells rdimon's crt0 this one.

// A static Heap registers its destructor with this, and startup code without crtbegin.o lacks it.
[[gnu::weak, gnu::used]] void* __dso_handle;
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tenure::internal::port {
namespace {

using Word = std::uintptr_t;

// The most stack that the startup code is believed to have used when the first constructor runs.
constexpr Word kStartupFrames = 1024;

// The GDB script reads these.
Word main_stack_base = 0;
Word main_stack_last_seen = 0;  // Its stack pointer when it last asked for its base.

[[gnu::always_inline]] inline Word StackPointer() {
  Word value = 0;
  asm volatile("mov %0, sp" : "=r"(value));
  return value;
}

Word Control() {
  Word value = 0;
  asm volatile("mrs %0, control" : "=r"(value));
  return value;
}

bool IsPrivileged() { return (Control() & 1) == 0; }
bool UsesProcessStack() { return (Control() & 2) != 0; }

// Vector 0, or zero when unprivileged. A core without VTOR reads that register as zero.
Word InitialStackPointer() {
  if (!IsPrivileged()) return 0;
  Word value = *reinterpret_cast<volatile Word*>(0xE000ED08);
  asm volatile("ldr %0, [%0]" : "+l"(value));  // C++ may not read address zero.
  return value;
}

Word Address(const void* symbol) { return reinterpret_cast<Word>(symbol); }

// Static data between here and the base means that this is some array in use as a stack.
[[gnu::always_inline]] inline bool IsInStack(Word here, Word base) {
#ifdef __clang__
  const Word statics_end = Address(end);
#else
  const Word statics_end = Address(tenure_bss_start) + Address(tenure_bss_size);
#endif
  return here < base && (statics_end <= here || base <= statics_end);
}

bool CouldBeBase(Word base) { return !UsesProcessStack() && IsInStack(StackPointer(), base); }

}  // namespace

// A name can be left over from another stack, and vector 0 can be a bootloader's. So the evidence
// counts in this order: a name just above the stack pointer; the vector there; a name and the
// vector that agree on a base further up. Of several names that near, the highest misses no frame.
[[gnu::weak]] bool FindMainStack() {
  if (main_stack_base != 0) return true;
  if (UsesProcessStack()) return false;
  const Word names[] = {&__stack_base__ != nullptr ? __stack_base__ : 0, Address(__stack),
                        Address(_estack), Address(__StackTop)};
  const Word reach = StackPointer() + kStartupFrames;
  Word base = 0;
  for (const Word name : names) {
    if (name > base && name <= reach && CouldBeBase(name)) base = name;
  }
  if (base == 0) {  // Only now, because an MPU may guard the table against null pointers.
    const Word vector = InitialStackPointer();
    for (const Word name : names) {
      if ((vector <= reach || vector == name) && CouldBeBase(vector)) base = vector;
    }
  }
  main_stack_base = base;
  return base != 0;
}

[[gnu::weak]] Word MainStackBase() {
  if (!CouldBeBase(main_stack_base)) return 0;
  main_stack_last_seen = StackPointer();
  return main_stack_base;
}

// MSP may not say where `main`'s frames end. A kernel may have reset it to the base or pointed it
// to a stack for handlers, and a second core has its own.
[[gnu::weak]] bool VisitIdleMainStack(Visitor visit, Word context, bool has_ended) {
  const Word base = main_stack_base;
  if (base == 0 || CouldBeBase(base)) return true;
  Word lowest = main_stack_last_seen != 0 ? main_stack_last_seen : base;
  Word pointer = 0;
  if (IsPrivileged() && UsesProcessStack()) asm volatile("mrs %0, msp" : "=r"(pointer));
  const bool is_deeper = pointer != 0 && pointer < lowest && IsInStack(pointer, base);
  const bool is_near = lowest - pointer < kSmallestHole;
  if (is_deeper && is_near) lowest = pointer;
  visit(lowest, base, context);
  return has_ended || (IsPrivileged() && (is_near || !is_deeper));
}

[[gnu::weak, gnu::noinline]] Word CallWithRegistersOnStack(Word a, Word b, Word c, Entry function) {
  const SpilledRegisters spilled;
  asm volatile("" : "+r"(function) : : "memory");  // Its frame must not merge with this one.
  const Word result = function(a, b, c, reinterpret_cast<const Word*>(StackPointer()));
  asm volatile("" : : : "memory");  // Nor may it replace this one.
  return result;
}

}  // namespace tenure::internal::port
