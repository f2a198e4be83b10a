#ifndef TENURE_TESTS_BOARDS_THREADX_TX_THREAD_H_
#define TENURE_TESTS_BOARDS_THREADX_TX_THREAD_H_

#include "tx_api.h"

extern "C" {

/// Null before the first thread runs, and while none is ready.
extern TX_THREAD* _tx_thread_current_ptr;

/// Nothing is switched while this is not zero. The function catches up afterwards.
extern volatile UINT _tx_thread_preempt_disable;
VOID _tx_thread_system_preempt_check();

}  // extern "C"

#endif  // TENURE_TESTS_BOARDS_THREADX_TX_THREAD_H_
