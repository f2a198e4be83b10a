#include "cmsis_rtos2.hpp"

#include "os.hpp"
#include "rtx_os.h"

extern "C" void OnKernelTick() { os::OnTick(); }

namespace os {
namespace {

template <typename Attributes, typename ControlBlock>
Attributes AttributesFor(Block& block, std::uint32_t bits) {
  Attributes attributes = {};
  attributes.attr_bits = bits;
  attributes.cb_mem = block.As<ControlBlock>();
  attributes.cb_size = sizeof(ControlBlock);
  return attributes;
}

}  // namespace

void Start(void (*prepare)()) {
  osKernelInitialize();
  prepare();
  osKernelStart();
}

void Create(Block& task, void (*entry)(void*), void* argument, unsigned priority, void* stack,
            std::size_t bytes) {
  auto attributes = AttributesFor<osThreadAttr_t, osRtxThread_t>(
      task, new_threads_are_privileged ? osThreadPrivileged : osThreadUnprivileged);
  attributes.stack_mem = stack;
  attributes.stack_size = bytes;
  attributes.priority = static_cast<osPriority_t>(osPriorityNormal + priority);
  osThreadNew(entry, argument, &attributes);
}

void Delete(Block& task) { osThreadTerminate(&task); }
void DeleteSelf() { osThreadExit(); }
void Suspend(Block& task) { osThreadSuspend(&task); }

const void* Self() { return osThreadGetId(); }
void Delay(std::uint32_t ticks) { osDelay(ticks); }
void Yield() { osThreadYield(); }
std::uint32_t Now() { return osKernelGetTickCount(); }

void LockScheduler() { osKernelLock(); }
void UnlockScheduler() { osKernelRestoreLock(0); }

void Semaphore::Open(unsigned count) {
  const auto attributes = AttributesFor<osSemaphoreAttr_t, osRtxSemaphore_t>(block_, 0);
  osSemaphoreNew(4, count, &attributes);
}

void Semaphore::Take() { osSemaphoreAcquire(&block_, osWaitForever); }
void Semaphore::Give() { osSemaphoreRelease(&block_); }
void Semaphore::GiveInHandler() { Give(); }

void Mutex::Open() {
  const auto attributes = AttributesFor<osMutexAttr_t, osRtxMutex_t>(block_, osMutexPrioInherit);
  osMutexNew(&attributes);
}

void Mutex::Lock() { osMutexAcquire(&block_, osWaitForever); }
void Mutex::Unlock() { osMutexRelease(&block_); }

}  // namespace os
