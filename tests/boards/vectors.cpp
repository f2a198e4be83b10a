#include "board.hpp"

extern "C" {

extern char board_stack_top[];
void Reset_Handler();

void UnexpectedException() {
  std::uint32_t number = 0;
  asm volatile("mrs %0, ipsr" : "=r"(number));
  board::Print("unexpected exception ", number, "\n");
  board::Exit(99);
}

[[gnu::weak, gnu::alias("UnexpectedException")]] void HardFault_Handler();
[[gnu::weak, gnu::alias("UnexpectedException")]] void SVC_Handler();
[[gnu::weak, gnu::alias("UnexpectedException")]] void PendSV_Handler();
[[gnu::weak, gnu::alias("UnexpectedException")]] void SysTick_Handler();

struct VectorTable {
  void* stack;
  void (*handlers[15])();
};

// picolibc's crt0 asks for the table by this name.
extern const VectorTable __interrupt_vector;
[[gnu::used, gnu::section(".vectors")]] const VectorTable __interrupt_vector = {
    board_stack_top,
    {Reset_Handler, UnexpectedException, HardFault_Handler, UnexpectedException,
     UnexpectedException, UnexpectedException, UnexpectedException, nullptr, nullptr, nullptr,
     SVC_Handler, UnexpectedException, nullptr, PendSV_Handler, SysTick_Handler}};

}  // extern "C"
