#include "context.hpp"
#include "tx_api.h"
#include "tx_thread.h"
#include "tx_timer.h"

TX_THREAD* _tx_thread_current_ptr = nullptr;
volatile UINT _tx_thread_preempt_disable = 0;
TX_THREAD _tx_timer_thread;

namespace {

using kernel::Masked;

alignas(8) std::uint32_t timer_stack[1024];
TX_TIMER* next_timer = nullptr;

template <typename Take>
UINT Wait(ULONG ticks, Take take) {
  TX_THREAD& self = *_tx_thread_current_ptr;
  if (ticks != 0 && &self == &_tx_timer_thread) return TX_WAIT_ERROR;
  board::Require(ticks == 0 || !kernel::InterruptsAreMasked(), "ThreadX would hang on this wait");
  const Masked masked;
  self.tx_thread_state = TX_SLEEP;
  const bool is_taken = take(kernel::IsLocked() ? 0 : ticks);
  self.tx_thread_state = TX_READY;
  return is_taken ? TX_SUCCESS : TX_NOT_AVAILABLE;
}

void End(TX_THREAD& thread, UINT state) {
  const Masked masked;
  thread.tx_thread_state = state;
  kernel::Remove(thread);
  kernel::Mutex::GiveAllOf(thread);
}

void RunThread(void* address) {
  auto& thread = *static_cast<TX_THREAD*>(address);
  thread.entry(thread.argument);
  End(thread, TX_COMPLETED);
}

void RunTimers(ULONG /*unused*/) {
  for (;; next_timer->callback(next_timer->argument)) {
    const Masked masked;
    std::uint32_t ticks = kernel::kForever;
    kernel::Await(&next_timer, ticks);
    ticks = next_timer->ticks;
    kernel::Await(&ticks, ticks);
  }
}

}  // namespace

const bool kernel::kRotatesAtEverySwitch = false;
bool kernel::IsLocked() { return _tx_thread_preempt_disable != 0; }
void kernel::NoteRunning(Task* task) { _tx_thread_current_ptr = static_cast<TX_THREAD*>(task); }

void kernel::NoteReady(Task& task) {
  static_cast<TX_THREAD&>(task).tx_thread_state = task.is_suspended ? TX_SUSPENDED : TX_READY;
}

extern "C" {

extern "C" {
VOID* _tx_initialize_unused_memory = nullptr;  // NOLINT(bugprone-reserved-identifier)
}

VOID tx_kernel_enter() {
  asm volatile("cpsid i" : : : "memory");
  tx_thread_create(&_tx_timer_thread, nullptr, RunTimers, 0, timer_stack, sizeof timer_stack, 0, 0,
                   0, TX_AUTO_START);
  tx_application_define(_tx_initialize_unused_memory);
  kernel::Start();
}

ULONG tx_time_get() { return kernel::Now(); }

VOID _tx_thread_system_preempt_check() {
  const Masked masked;
  kernel::Dispatch();
}

UINT tx_thread_create(TX_THREAD* thread, CHAR* /*name*/, VOID (*entry)(ULONG), ULONG argument,
                      VOID* stack, ULONG bytes, UINT priority, UINT /*threshold*/, ULONG /*slice*/,
                      UINT /*starts*/) {
  const Masked masked;
  kernel::Create(*thread, RunThread, thread, stack, bytes, TX_MAX_PRIORITIES - priority);
  thread->tx_thread_state = TX_READY;
  thread->tx_thread_stack_start = stack;
  thread->tx_thread_stack_end = static_cast<char*>(stack) + bytes - 1;
  thread->entry = entry;
  thread->argument = argument;
  return TX_SUCCESS;
}

UINT _tx_thread_terminate(TX_THREAD* thread) {
  const Masked masked;
  if (kernel::Exists(*thread)) End(*thread, TX_TERMINATED);
  return TX_SUCCESS;
}

UINT tx_thread_delete(TX_THREAD* thread) {
  const Masked masked;
  return kernel::Exists(*thread) ? TX_NOT_AVAILABLE : TX_SUCCESS;
}

UINT tx_thread_suspend(TX_THREAD* thread) {
  const Masked masked;
  thread->is_suspended = true;
  if (thread->tx_thread_state == TX_READY) thread->tx_thread_state = TX_SUSPENDED;
  if (thread == _tx_thread_current_ptr) kernel::Yield();
  return TX_SUCCESS;
}

UINT tx_thread_sleep(ULONG ticks) {
  Wait(ticks, [](std::uint32_t left) { return left != 0 && kernel::Await(&left, left); });
  return TX_SUCCESS;
}

VOID tx_thread_relinquish() {
  const Masked masked;
  kernel::Yield();
}

TX_THREAD* tx_thread_identify() { return _tx_thread_current_ptr; }

UINT tx_mutex_create(TX_MUTEX* mutex, CHAR* /*name*/, UINT /*inherits*/) {
  const Masked masked;
  mutex->Open();
  return TX_SUCCESS;
}

UINT tx_mutex_get(TX_MUTEX* mutex, ULONG ticks) {
  return Wait(ticks, [&](std::uint32_t left) { return mutex->Take(left); });
}

UINT tx_mutex_put(TX_MUTEX* mutex) {
  const Masked masked;
  return mutex->Give() ? TX_SUCCESS : TX_NOT_OWNED;
}

UINT tx_semaphore_create(TX_SEMAPHORE* semaphore, CHAR* /*name*/, ULONG count) {
  semaphore->Open(count);
  return TX_SUCCESS;
}

UINT tx_semaphore_get(TX_SEMAPHORE* semaphore, ULONG ticks) {
  return Wait(ticks, [&](std::uint32_t left) { return semaphore->Take(left); });
}

UINT tx_semaphore_put(TX_SEMAPHORE* semaphore) {
  const Masked masked;
  semaphore->Give();
  return TX_SUCCESS;
}

UINT tx_timer_create(TX_TIMER* timer, CHAR* /*name*/, VOID (*callback)(ULONG), ULONG argument,
                     ULONG ticks, ULONG /*period*/, UINT /*activates*/) {
  const Masked masked;
  *timer = {callback, argument, ticks};
  next_timer = timer;
  board::Require(kernel::Wake(&next_timer) != nullptr, "there is room for one timer");
  return TX_SUCCESS;
}

}  // extern "C"
