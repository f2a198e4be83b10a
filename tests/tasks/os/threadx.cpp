#include "os.hpp"
#include "tx_api.h"

extern "C" {
#include "tx_thread.h"
}

namespace {

void (*prepare_tasks)() = nullptr;

// What a task's block holds.
struct Thread {
  TX_THREAD control;
  void (*entry)(void*);
  void* argument;
};

void Run(ULONG address) {
  const Thread& thread = *reinterpret_cast<Thread*>(address);
  thread.entry(thread.argument);
}

}  // namespace

extern "C" void OnKernelTick() { os::OnTick(); }

extern "C" VOID tx_application_define(VOID* /*free_memory*/) { prepare_tasks(); }

namespace os {

void Start(void (*prepare)()) {
  prepare_tasks = prepare;
  tx_kernel_enter();
}

void Create(Block& task, void (*entry)(void*), void* argument, unsigned priority, void* stack,
            std::size_t bytes) {
  Thread& thread = *task.As<Thread>();
  tx_thread_delete(&thread.control);
  thread.entry = entry;
  thread.argument = argument;
  const UINT level = 10 - priority;
  tx_thread_create(&thread.control, nullptr, Run, reinterpret_cast<ULONG>(&thread), stack, bytes,
                   level, level, 1, TX_AUTO_START);
}

void Delete(Block& task) { tx_thread_terminate(task.As<TX_THREAD>()); }
void DeleteSelf() { tx_thread_terminate(tx_thread_identify()); }
void Suspend(Block& task) { tx_thread_suspend(task.As<TX_THREAD>()); }

const void* Self() { return tx_thread_identify(); }
void Delay(std::uint32_t ticks) { tx_thread_sleep(ticks); }
void Yield() { tx_thread_relinquish(); }
std::uint32_t Now() { return tx_time_get(); }

void LockScheduler() { _tx_thread_preempt_disable = _tx_thread_preempt_disable + 1; }

void UnlockScheduler() {
  _tx_thread_preempt_disable = _tx_thread_preempt_disable - 1;
  _tx_thread_system_preempt_check();
}

void Semaphore::Open(unsigned count) {
  tx_semaphore_create(block_.As<TX_SEMAPHORE>(), nullptr, count);
}

void Semaphore::Take() { tx_semaphore_get(block_.As<TX_SEMAPHORE>(), TX_WAIT_FOREVER); }
void Semaphore::Give() { tx_semaphore_put(block_.As<TX_SEMAPHORE>()); }
void Semaphore::GiveInHandler() { Give(); }

void Mutex::Open() { tx_mutex_create(block_.As<TX_MUTEX>(), nullptr, TX_INHERIT); }
void Mutex::Lock() { tx_mutex_get(block_.As<TX_MUTEX>(), TX_WAIT_FOREVER); }
void Mutex::Unlock() { tx_mutex_put(block_.As<TX_MUTEX>()); }

}  // namespace os
