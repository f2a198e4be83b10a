#include "board.hpp"

#include <charconv>

namespace board {
namespace {

constexpr std::uintptr_t kSysTickControl = 0xE000E010;
constexpr std::uintptr_t kSysTickReload = 0xE000E014;
constexpr std::uintptr_t kSysTickValue = 0xE000E018;
constexpr std::uintptr_t kInterruptControl = 0xE000ED04;
constexpr std::uintptr_t kResetControl = 0xE000ED0C;

void Semihost(int operation, const void* argument) {
  asm volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
               :
               : "r"(operation), "r"(argument)
               : "r0", "r1", "memory");
}

}  // namespace

void Exit(int status) {
  constexpr int kExitExtended = 0x20;
  constexpr int kApplicationExit = 0x20026;
  const int block[] = {kApplicationExit, status};
  for (;;) Semihost(kExitExtended, block);
}

void Reset() {
  asm volatile("dsb" : : : "memory");
  for (;;) Register(kResetControl) = 0x05FA0004;
}

void Write(const char* text) {
  constexpr int kWriteString = 4;
  Semihost(kWriteString, text);
}

void WriteNumber(std::uint32_t magnitude, bool negative) {
  char text[12] = "-";
  std::to_chars(text + 1, text + 11, magnitude);
  Write(negative ? text : text + 1);
}

void StartSysTick(std::uint32_t ticks) {
  Register(kSysTickReload) = ticks - 1;
  Register(kSysTickValue) = 0;
  Register(kSysTickControl) = 0b111;  // Core clock, interrupt, enable.
}

void StopSysTick() {
  Register(kSysTickControl) = 0;
  Register(kInterruptControl) = 1U << 25;  // Drops a tick that is already pending.
  asm volatile("dsb\n isb" : : : "memory");
}

void TriggerPendSV() {
  asm volatile("" : : : "memory");
  Register(kInterruptControl) = 1U << 28;
  asm volatile("dsb\n isb" : : : "memory");
}

}  // namespace board
