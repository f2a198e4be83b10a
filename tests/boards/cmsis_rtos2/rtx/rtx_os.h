// RTX's control blocks, with the fields that the adapter reads.

#ifndef TENURE_TESTS_BOARDS_CMSIS_RTOS2_RTX_RTX_OS_H_
#define TENURE_TESTS_BOARDS_CMSIS_RTOS2_RTX_RTX_OS_H_

#include "cmsis_os2.h"
#include "kernel/handover.hpp"

inline constexpr std::uint8_t osRtxThreadStateMask = 0x0F;
inline constexpr std::uint8_t osRtxThreadBlocked = osThreadBlocked;

struct osRtxThread_t : kernel::Task {
  std::uint8_t state;
  std::int8_t priority_base;
  void* stack_mem;
  std::uint32_t stack_size;
};

using osRtxMutex_t = kernel::Mutex;
using osRtxSemaphore_t = kernel::Semaphore;
using osRtxEventFlags_t = std::uint32_t;

#endif  // TENURE_TESTS_BOARDS_CMSIS_RTOS2_RTX_RTX_OS_H_
