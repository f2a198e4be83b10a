// The project's own kernel, behind the FreeRTOS calls that the adapter, the tests and the gateway
// make. It preempts by priority, shares time between equals, lets a mutex's holder inherit a
// priority, and takes the main stack for handlers. It ends the run on a call that FreeRTOS forbids.

#ifndef TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_
#define TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_

#include <cstdint>

#include "FreeRTOSConfig.h"

using BaseType_t = long;
using UBaseType_t = unsigned long;
using TickType_t = std::uint32_t;
using StackType_t = std::uint32_t;

inline constexpr BaseType_t pdFALSE = 0;
inline constexpr BaseType_t pdTRUE = 1;
inline constexpr TickType_t portMAX_DELAY = ~TickType_t{0};

struct StaticTask_t {
  void* saved_stack;
  const StackType_t* stack_limit;
  StaticTask_t* next;
  UBaseType_t own_priority;
  UBaseType_t priority;
  const void* awaited;  // Null while it is ready.
  TickType_t ticks_left;
};

struct StaticQueue_t {
  std::uint8_t* items;
  UBaseType_t capacity, item_bytes, first, count;
};

struct StaticSemaphore_t {
  StaticTask_t* holder;
  UBaseType_t depth;
};

UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR();
void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t mask);

#endif  // TENURE_TESTS_BOARDS_FREERTOS_FREERTOS_H_
