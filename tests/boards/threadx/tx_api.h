// The ThreadX calls that the adapter and the tests make, on the project's own kernel.
//
// As in ThreadX, a smaller number is a higher priority; a mutex goes straight to a waiter, and is
// freed when its owner is terminated; an owner keeps the priority of a waiter that has timed out;
// and timers call back in a thread that may not wait.

#ifndef TENURE_TESTS_BOARDS_THREADX_TX_API_H_
#define TENURE_TESTS_BOARDS_THREADX_TX_API_H_

#include "kernel/handover.hpp"

using VOID = void;
using CHAR = char;
using UINT = unsigned;
using ULONG = unsigned long;

inline constexpr UINT TX_SUCCESS = 0, TX_WAIT_ERROR = 4, TX_NOT_AVAILABLE = 0x1D, TX_NOT_OWNED = 0x1E;
inline constexpr UINT TX_READY = 0, TX_COMPLETED = 1, TX_TERMINATED = 2, TX_SUSPENDED = 3;
inline constexpr UINT TX_SLEEP = 4, TX_PRIORITY_CHANGE = 14;
inline constexpr UINT TX_INHERIT = 1, TX_AUTO_START = 1, TX_AUTO_ACTIVATE = 1;
inline constexpr UINT TX_MAX_PRIORITIES = 32;
inline constexpr ULONG TX_WAIT_FOREVER = kernel::kForever;
inline constexpr ULONG TX_TIMER_TICKS_PER_SECOND = 1000;

struct TX_THREAD : kernel::Task {
  UINT tx_thread_state;
  VOID* tx_thread_stack_start;
  VOID* tx_thread_stack_end;  // The last byte.
  VOID (*entry)(ULONG);
  ULONG argument;
};

struct TX_TIMER {
  VOID (*callback)(ULONG);
  ULONG argument, ticks;
};

using TX_MUTEX = kernel::Mutex;
using TX_SEMAPHORE = kernel::Semaphore;

#define tx_thread_terminate _tx_thread_terminate

extern "C" {

/// The program defines this.
VOID tx_application_define(VOID* free_memory);

VOID tx_kernel_enter();
ULONG tx_time_get();

UINT tx_thread_create(TX_THREAD* thread, CHAR* name, VOID (*entry)(ULONG), ULONG argument,
                      VOID* stack, ULONG bytes, UINT priority, UINT threshold, ULONG slice,
                      UINT starts);
UINT _tx_thread_terminate(TX_THREAD* thread);
UINT tx_thread_delete(TX_THREAD* thread);
UINT tx_thread_suspend(TX_THREAD* thread);
UINT tx_thread_sleep(ULONG ticks);
VOID tx_thread_relinquish();
TX_THREAD* tx_thread_identify();

UINT tx_mutex_create(TX_MUTEX* mutex, CHAR* name, UINT inherits);
UINT tx_mutex_get(TX_MUTEX* mutex, ULONG ticks);
UINT tx_mutex_put(TX_MUTEX* mutex);

UINT tx_semaphore_create(TX_SEMAPHORE* semaphore, CHAR* name, ULONG count);
UINT tx_semaphore_get(TX_SEMAPHORE* semaphore, ULONG ticks);
UINT tx_semaphore_put(TX_SEMAPHORE* semaphore);

/// There is room for one timer at a time, which expires once.
UINT tx_timer_create(TX_TIMER* timer, CHAR* name, VOID (*callback)(ULONG), ULONG argument,
                     ULONG ticks, ULONG period, UINT activates);

}  // extern "C"

#endif  // TENURE_TESTS_BOARDS_THREADX_TX_API_H_
