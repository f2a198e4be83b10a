// What the queues and mutexes need of the scheduler.

#ifndef TENURE_TESTS_BOARDS_FREERTOS_KERNEL_HPP_
#define TENURE_TESTS_BOARDS_FREERTOS_KERNEL_HPP_

#include "FreeRTOS.h"

namespace kernel {

/// Masks interrupts for a scope.
class Masked {
 public:
  Masked() : mask_(portSET_INTERRUPT_MASK_FROM_ISR()) {}
  ~Masked() { portCLEAR_INTERRUPT_MASK_FROM_ISR(mask_); }
  Masked(const Masked&) = delete;
  Masked& operator=(const Masked&) = delete;

 private:
  UBaseType_t mask_;
};

/// Ends the run if the caller is a handler, or would wait while the scheduler is suspended.
void RequireThread(TickType_t ticks_to_wait = 0);

/// The caller is `Masked`, once. Sleeps until `Wake(event)` or for `ticks`, and gives those left.
TickType_t Await(const void* event, TickType_t ticks);

/// The caller is `Masked`. Readies every task that awaits the event, to try again.
void Wake(const void* event);

}  // namespace kernel

#endif  // TENURE_TESTS_BOARDS_FREERTOS_KERNEL_HPP_
