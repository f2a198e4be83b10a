#ifndef TENURE_INTERNAL_PORT_CORTEX_M_HPP_
#define TENURE_INTERNAL_PORT_CORTEX_M_HPP_

#include <cstdint>
#include <utility>

#ifdef __PIC__
#include "tenure/internal/port/no_records.hpp"
#endif

namespace tenure::internal::port {

[[gnu::always_inline]] inline std::uint32_t ExceptionNumber() {
  std::uint32_t exception = 0;
  asm("mrs %0, ipsr" : "=r"(exception));  // Not volatile: it is constant within one call.
  return exception;
}

[[gnu::always_inline]] inline bool InInterrupt() { return ExceptionNumber() != 0; }

// Written in C++, this gets a needless instruction to mask the count.
[[gnu::always_inline]] inline std::uint32_t RotateRight(std::uint32_t bits, std::uint32_t count) {
#ifdef __thumb2__
  asm("ror %0, %1, %2" : "=r"(bits) : "r"(bits), "r"(count));
  return bits;
#else
  return (bits >> (count % 32)) | (bits << ((0 - count) % 32));
#endif
}

// For two words that lie side by side. GCC seldom sees that one instruction can read both.
template <typename First, typename Second>
[[gnu::always_inline]] inline std::pair<First, Second> LoadPair(const First& first,
                                                                const Second& second) {
#if defined(__thumb2__) && !defined(__clang__)
  First a;
  Second b;
  // A 64-bit operand gets an address in the instruction's range. The others say what it reads.
  const auto* const both = static_cast<const std::uint64_t*>(static_cast<const void*>(&first));
  // The first output may not be the base register: Cortex-M3 up to r2p0 can then restart an
  // interrupted `ldrd` with the wrong base (erratum 602117).
  asm("ldrd %0, %1, %2" : "=&r"(a), "=r"(b) : "m"(*both), "m"(first), "m"(second));
  return {a, b};
#else
  return {first, second};
#endif
}

// A record is a word in a section that is named after the function `kOwner`. It reads as `kValue`
// if the compiler emits `LeaveRecord` anywhere in that function, and otherwise as null. Subsection
// 1 comes between the label and a zero. `LeaveRecord` gives true, and is dropped if that is not
// used.
#ifndef __PIC__
#ifdef __thumb2__
#define TENURE_INTERNAL_LOAD_ADDRESS(label) \
  "movw %0, #:lower16:" label "\n movt %0, #:upper16:" label
#else
#define TENURE_INTERNAL_LOAD_ADDRESS(label) \
  "ldr %0, 2f\n b 3f\n .balign 4\n 2: .word " label "\n 3:"
#endif

template <auto kOwner, auto kValue>
[[gnu::always_inline]] inline bool LeaveRecord() {
  std::uint32_t one = 1;
  asm(".pushsection .rodata.record.%c1, \"a\"\n .subsection 1\n .word %c2\n .popsection\n"
      ".ifndef tenure_has_records\n .weak tenure_has_records\n .set tenure_has_records, 1\n .endif"
      : "+r"(one)
      : "i"(kOwner), "i"(kValue));
  return one != 0;
}

template <auto kOwner, auto kValue>
[[gnu::always_inline]] inline decltype(kValue) ReadRecord() {
  const volatile decltype(kValue)* record = nullptr;
  asm volatile(
      ".pushsection .rodata.record.%c1, \"a\"\n .balign 4\n 1:\n .subsection 2\n .word 0\n"
      ".popsection\n" TENURE_INTERNAL_LOAD_ADDRESS("1b")
      : "=l"(record)
      : "i"(kOwner));
  return *record;
}

// Whether any object file in the link has left one.
[[gnu::always_inline]] inline bool HasRecords() {
  std::uint32_t value = 0;
  asm(".weak tenure_has_records\n" TENURE_INTERNAL_LOAD_ADDRESS("tenure_has_records")
      : "=l"(value));
  return value != 0;
}

// The offer is a word in a section of its own, which the linker keeps only for `OfferedTable`.
template <auto kTable>
[[gnu::always_inline]] inline void OfferTable() {
  asm volatile inline(
      ".ifndef tenure_offer\n .pushsection .rodata.tenure_offer, \"a\"\n .balign 4\n"
      ".weak tenure_offer\n tenure_offer: .word %c0\n .popsection\n .endif"
      :
      : "i"(kTable));
}

[[gnu::always_inline]] inline const void* OfferedTable() {
  const void* const* offer = nullptr;
  asm(".weak tenure_offer\n" TENURE_INTERNAL_LOAD_ADDRESS("tenure_offer") : "=l"(offer));
  return *offer;
}
#undef TENURE_INTERNAL_LOAD_ADDRESS
#endif

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_CORTEX_M_HPP_
