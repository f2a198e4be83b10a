#include "../search.hpp"

namespace tenure::internal::port {

// The first loop passes over whole groups of words, and stops after one that has a match or is the
// last. The second goes on by the word from that group's start. Neither uses r9, which a platform
// may reserve.
[[gnu::weak, gnu::naked]] const std::uintptr_t* FindWordIn(const std::uintptr_t* /*r0: begin*/,
                                                           const std::uintptr_t* /*r1: end*/,
                                                           std::uintptr_t /*r2: low*/,
                                                           std::uintptr_t /*r3: width*/) {
#ifdef __thumb2__  // 21 instructions for eight words.
  asm(".syntax unified\n"
      "   push {r4-r8, r10, r11, lr}\n"
      "   subs r4, r1, r0\n"
      "   cmp r4, #32\n"
      "   blo 3f\n"
      "   subs r1, #32\n"
      "1: ldmia r0!, {r4-r8, r10-r12}\n"
      "   subs r4, r2\n subs r5, r2\n subs r6, r2\n subs r7, r2\n"
      "   sub r8, r2\n sub r10, r2\n sub r11, r2\n sub r12, r2\n"
      "   cmp r4, r3\n"
      "   itttt hs\n cmphs r5, r3\n cmphs r6, r3\n cmphs r7, r3\n cmphs r8, r3\n"
      "   itttt hs\n cmphs r10, r3\n cmphs r11, r3\n cmphs r12, r3\n cmphs r1, r0\n"
      "   bhs 1b\n"
      "   adds r1, #32\n"
      "   subs r0, #36\n"
      "2: adds r0, #4\n"
      "3: cmp r0, r1\n"
      "   beq 4f\n"
      "   ldr r4, [r0]\n"
      "   subs r4, r2\n"
      "   cmp r4, r3\n"
      "   bhs 2b\n"
      "4: pop {r4-r8, r10, r11, pc}");
#else  // 15 instructions for four words.
  asm(".syntax unified\n"
      "   push {r4-r7, lr}\n"
      "   subs r4, r1, r0\n"
      "   cmp r4, #16\n"
      "   blo 3f\n"
      "   subs r1, #16\n"
      "1: ldmia r0!, {r4-r7}\n"
      "   subs r4, r2\n cmp r4, r3\n blo 5f\n"
      "   subs r5, r2\n cmp r5, r3\n blo 5f\n"
      "   subs r6, r2\n cmp r6, r3\n blo 5f\n"
      "   subs r7, r2\n cmp r7, r3\n blo 5f\n"
      "   cmp r1, r0\n"
      "   bhs 1b\n"
      "5: adds r1, #16\n"
      "   subs r0, #20\n"
      "2: adds r0, #4\n"
      "3: cmp r0, r1\n"
      "   beq 4f\n"
      "   ldr r4, [r0]\n"
      "   subs r4, r4, r2\n"
      "   cmp r4, r3\n"
      "   bhs 2b\n"
      "4: pop {r4-r7, pc}");
#endif
}

}  // namespace tenure::internal::port
