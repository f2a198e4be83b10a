// The FreeRTOS calls that the adapter, the tests and the gateway make, on the project's own kernel.
//
// As in FreeRTOS, a mutex that is given only readies a waiter, which must run before it can take
// it; nothing switches to a task of equal priority before the next tick; a task keeps an inherited
// priority until it owns no mutex at all; a deleted task's mutexes stay taken; critical sections
// replace BASEPRI; and timers belong to a task with a short queue.

#ifndef TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_
#define TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_

#include <cstdint>

#include "FreeRTOSConfig.h"
#include "kernel/kernel.hpp"

using BaseType_t = long;
using UBaseType_t = unsigned long;
using TickType_t = std::uint32_t;
using StackType_t = std::uint32_t;

inline constexpr BaseType_t pdFALSE = 0;
inline constexpr BaseType_t pdTRUE = 1;
inline constexpr TickType_t portMAX_DELAY = kernel::kForever;

struct StaticTask_t : kernel::Task {
  void* pxDummy6;  // The stack's first word.
  void* pxDummy8;  // Its last.
  UBaseType_t mutexes_owned;
  bool is_dynamic;
};

// A semaphore is a queue of items of no size.
struct StaticQueue_t {
  std::uint8_t* items;
  UBaseType_t capacity, item_bytes, first, count;
  bool is_mutex;
  StaticTask_t* owner;
  UBaseType_t depth;
};
using StaticSemaphore_t = StaticQueue_t;

struct StaticTimer_t {
  StaticTimer_t* next;
  void (*callback)(StaticTimer_t* timer);
  void* id;
  TickType_t period, due;
  bool repeats;
};

UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR();
void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t mask);

#endif  // TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_
