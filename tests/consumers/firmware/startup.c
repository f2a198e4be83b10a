/* The consumer's own startup code, for QEMU's mps2-an385. It knows nothing of Tenure. */

#include <stdint.h>
#include <stdlib.h>

typedef void (*Function)(void);

extern uint32_t _sidata[], _sdata[], _edata[], _sbss[], _ebss[], _estack[];
extern const Function __init_array_start[], __init_array_end[];
int main(void);

/* Ends QEMU with this status, by semihosting. */
__attribute__((used)) void _exit(int status) {
  const int block[] = {0x20026, status};
  for (;;)
    __asm__ volatile("movs r0, #0x20\n mov r1, %0\n bkpt 0xab"
                     :
                     : "r"(block)
                     : "r0", "r1", "memory");
}

void Reset_Handler(void) {
  const uint32_t* source = _sidata;
  for (volatile uint32_t* word = _sdata; word < _edata; ++word) *word = *source++;
  for (volatile uint32_t* word = _sbss; word < _ebss; ++word) *word = 0;
  for (const Function* entry = __init_array_start; entry < __init_array_end; ++entry) (*entry)();
  exit(main());
}

static void Unexpected_Handler(void) { _exit(255); }

__attribute__((used, section(".isr_vector"))) static const struct {
  void* stack;
  Function handlers[3];
} vectors = {_estack, {Reset_Handler, Unexpected_Handler, Unexpected_Handler}};
