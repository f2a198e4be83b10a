// Defines the write barrier's busiest entry points, so only one source file includes it. Each deals
// with a local or a field by itself, if the gate is open to that.
//
// The C++ version says what they do. The Thumb-2 version takes a third fewer instructions at any
// level, because it needs no register that it would have to save.

#ifndef TENURE_SRC_PORT_QUICK_PATHS_HPP_
#define TENURE_SRC_PORT_QUICK_PATHS_HPP_

#include <utility>

#include "gate.hpp"
#include "tenure/internal/slot.hpp"

// NOLINTBEGIN(misc-definitions-in-headers)
namespace tenure::internal {

#if !defined(__thumb2__) || defined(__PIC__)

TENURE_INTERNAL_FAST bool IsQuick(const WordRange& range, const Word* slot) {
  return TENURE_INTERNAL_LIKELY(range.Contains(slot) && !port::InInterrupt());
}

TENURE_INTERNAL_FAST void SetLocal(Word* slot, Word value) {
  *slot = value;
  gate.MarkOf(reinterpret_cast<Word>(slot)) = 1;
}

[[gnu::noinline]] inline void SetField(Word* slot, Word value) {
  using Link [[gnu::may_alias]] = std::uint16_t;
  const std::size_t index = gate.fields.IndexOf(slot);
  const std::size_t unit = index / kBitsPerUnit;
  *slot = value;
  gate.slots[unit] |= BitFor(index);
  if (static_cast<const Link*>(gate.links)[unit / 2] == 0) MakeDirty(unit / 2);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterSlot(Word* slot, Word value) noexcept {
  if (value != 0 && IsQuick(gate.locals, slot)) return SetLocal(slot, value);
  *slot = 0;
  StoreSlot(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void StoreSlot(Word* slot, Word value) noexcept {
  if (value == 0) return *slot != 0 ? LeaveSlot(slot) : void();
  if (IsQuick(gate.fields, slot)) return SetField(slot, value);
  if (IsQuick(gate.locals, slot)) return SetLocal(slot, value);
  SetSlowly(slot, value);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EnterMovedSlot(Word* slot, Word* from) noexcept {
  if (*from != 0 && IsQuick(gate.locals_for_moves, slot))
    return SetLocal(slot, std::exchange(*from, 0));
  *slot = 0;
  MoveSlot(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void MoveSlot(Word* slot, Word* from) noexcept {
  if (*from == 0) return StoreSlot(slot, 0);
  if (IsQuick(gate.fields, slot)) return SetField(slot, std::exchange(*from, 0));
  if (IsQuick(gate.locals_for_moves, slot)) return SetLocal(slot, std::exchange(*from, 0));
  MoveSlowly(slot, from);
}

[[gnu::noinline]] TENURE_MAY_BE_MISALIGNED void EndSlot(Word* slot) noexcept {
  if (!IsQuick(gate.locals, slot)) return EndSlowly(slot);
  *slot = gate.MarkOf(reinterpret_cast<Word>(slot)) = 0;
}

#else

// The slot is in r0, and the value or its source in r1. They are weak so that no optimiser draws
// conclusions from bodies that it cannot read.

// Defines a function's body, which may name these operands.
#define TENURE_QUICK_PATH(text, ...)                                                       \
  asm(".syntax unified\n ldr r3, =%c[gate]\n" text "\n .ltorg" ::[gate] "i"(&gate),        \
      [locals] "i"(offsetof(Gate, locals)), [moves] "i"(offsetof(Gate, locals_for_moves)), \
      [fields] "i"(offsetof(Gate, fields)), [maps] "i"(offsetof(Gate, slots)), __VA_ARGS__)

// Goes to `miss` unless the slot is in the range, and to `handler` in one. Otherwise ip has the
// slot's index in the range, and r2 has zero. The gate is in r3.
#define TENURE_UNLESS_QUICK(range, miss, handler)                                     \
  "ldrd ip, r2, [r3, %[" range "]]\n rsb ip, ip, r0, ror #2\n cmp ip, r2\n bhs " miss \
  "\n"                                                                                \
  "mrs r2, ipsr\n cbnz r2, " handler "\n"

// Each of these registers a slot that has its value, and returns. The second needs the gate's
// `slots` in r0 and its `links` in r1.
#define TENURE_MARK_LOCAL "ubfx r0, r0, #2, #8\n movs r2, #1\n strb r2, [r3, r0]\n bx lr\n"
#define TENURE_MARK_FIELD                                               \
  "mov r3, #0x80000000\n ror r3, r3, ip\n lsr ip, ip, #5\n"             \
  "ldr r2, [r0, ip, lsl #2]\n orrs r2, r3\n str r2, [r0, ip, lsl #2]\n" \
  "lsr r0, ip, #1\n ldrh r1, [r1, r0, lsl #1]\n cbz r1, 9f\n bx lr\n 9: b %c[dirty]\n"

static_assert(Gate::kMarks == 1 << 8 && offsetof(Gate, marks) == 0);

// clang-format off
[[gnu::weak, gnu::naked]] void EnterSlot(Word* /*slot*/, Word /*value*/) noexcept {
  TENURE_QUICK_PATH(
      "   cbz r1, 1f\n"
          TENURE_UNLESS_QUICK("locals", "1f", "1f")
      "   str r1, [r0]\n"
          TENURE_MARK_LOCAL
      "1: movs r2, #0\n"
      "   str r2, [r0]\n"
      "   b %c[store]",
      [store] "i"(StoreSlot));
}

[[gnu::weak, gnu::naked]] void StoreSlot(Word* /*slot*/, Word /*value*/) noexcept {
  TENURE_QUICK_PATH(
      "   cbz r1, 3f\n"
          TENURE_UNLESS_QUICK("fields", "1f", "2f")
      "   str r1, [r0]\n"
      "   ldrd r0, r1, [r3, %[maps]]\n"
          TENURE_MARK_FIELD
      "1:"
          TENURE_UNLESS_QUICK("locals", "2f", "2f")
      "   str r1, [r0]\n"
          TENURE_MARK_LOCAL
      "2: b %c[slowly]\n"
      "3: ldr r2, [r0]\n"
      "   cbnz r2, 4f\n"
      "   bx lr\n"
      "4: b %c[leave]",
      [dirty] "i"(MakeDirty), [slowly] "i"(SetSlowly), [leave] "i"(LeaveSlot));
}

[[gnu::weak, gnu::naked]] void EnterMovedSlot(Word* /*slot*/, Word* /*from*/) noexcept {
  TENURE_QUICK_PATH(
          TENURE_UNLESS_QUICK("moves", "1f", "1f")
      "   ldr ip, [r1]\n"
      "   str ip, [r0]\n"
      "   cmp ip, #0\n"
      "   it eq\n"
      "   bxeq lr\n"
      "   str r2, [r1]\n"
          TENURE_MARK_LOCAL
      "1: movs r2, #0\n"
      "   str r2, [r0]\n"
      "   b %c[move]",
      [move] "i"(MoveSlot));
}

[[gnu::weak, gnu::naked]] void MoveSlot(Word* /*slot*/, Word* /*from*/) noexcept {
  TENURE_QUICK_PATH(
      "   ldr r2, [r1]\n"
      "   cbz r2, 3f\n"
          TENURE_UNLESS_QUICK("fields", "1f", "2f")
      "   ldr r3, [r1]\n"
      "   str r2, [r1]\n"
      "   str r3, [r0]\n"
      "   ldr r3, =%c[gate]\n"
      "   ldrd r0, r1, [r3, %[maps]]\n"
          TENURE_MARK_FIELD
      "1:"
          TENURE_UNLESS_QUICK("moves", "2f", "2f")
      "   ldr ip, [r1]\n"
      "   str r2, [r1]\n"
      "   str ip, [r0]\n"
          TENURE_MARK_LOCAL
      "2: b %c[slowly]\n"
      "3: movs r1, #0\n"
      "   b %c[store]",
      [dirty] "i"(MakeDirty), [slowly] "i"(MoveSlowly), [store] "i"(StoreSlot));
}

[[gnu::weak, gnu::naked]] void EndSlot(Word* /*slot*/) noexcept {
  TENURE_QUICK_PATH(
          TENURE_UNLESS_QUICK("locals", "1f", "1f")
      "   str r2, [r0]\n"
      "   ubfx r0, r0, #2, #8\n"
      "   strb r2, [r3, r0]\n"
      "   bx lr\n"
      "1: b %c[slowly]",
      [slowly] "i"(EndSlowly));
}
// clang-format on

#undef TENURE_QUICK_PATH
#undef TENURE_UNLESS_QUICK
#undef TENURE_MARK_LOCAL
#undef TENURE_MARK_FIELD

#endif

}  // namespace tenure::internal
// NOLINTEND(misc-definitions-in-headers)

#endif  // TENURE_SRC_PORT_QUICK_PATHS_HPP_
