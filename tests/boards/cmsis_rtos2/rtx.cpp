#include "context.hpp"
#include "rtx_os.h"

namespace {

using kernel::Masked;

constexpr std::uint8_t kWaiting = osRtxThreadBlocked | 0x10;

volatile osKernelState_t state = osKernelInactive;

osRtxThread_t& Thread(void* id) { return *static_cast<osRtxThread_t*>(id); }
osRtxThread_t& Self() { return *static_cast<osRtxThread_t*>(kernel::Current()); }

bool IsRefused() { return kernel::InHandler() || kernel::InterruptsAreMasked(); }

template <typename Block>
Block* BlockIn(const osMutexAttr_t* attributes) {
  const bool fits = attributes->cb_size == sizeof(Block) && state != osKernelInactive;
  return fits && !IsRefused() ? static_cast<Block*>(attributes->cb_mem) : nullptr;
}

// While the kernel is locked, a wait fails at once.
template <typename Take>
osStatus_t Wait(std::uint32_t ticks, Take take) {
  if (IsRefused()) return osErrorISR;
  const Masked masked;
  Self().state = kWaiting;
  const bool is_taken = take(state == osKernelRunning ? ticks : 0);
  Self().state = osThreadReady;
  if (is_taken) return osOK;
  return ticks != 0 ? osErrorTimeout : osErrorResource;
}

}  // namespace

const bool kernel::kRotatesAtEverySwitch = false;
bool kernel::IsLocked() { return state == osKernelLocked; }
void kernel::NoteRunning(Task* /*task*/) {}

// A thread that stops waiting for a mutex takes its priority back from the owner.
void kernel::NoteReady(Task& task) {
  static_cast<osRtxThread_t&>(task).state = task.is_suspended ? osRtxThreadBlocked : 1;
  Task* const owner = Mutex::OwnerOf(task.awaited);
  task.awaited = nullptr;
  if (owner != nullptr) Mutex::Reconsider(*owner);
}

extern "C" {

osStatus_t osKernelInitialize() {
  state = osKernelReady;
  return osOK;
}

osStatus_t osKernelStart() {
  if (state != osKernelReady) return osError;
  state = osKernelRunning;
  kernel::Start();
}

osKernelState_t osKernelGetState() { return state; }

std::int32_t osKernelLock() {
  if (IsRefused()) return osErrorISR;
  const Masked masked;
  const bool was_locked = state == osKernelLocked;
  state = osKernelLocked;
  return was_locked ? 1 : 0;
}

std::int32_t osKernelRestoreLock(std::int32_t is_locked) {
  if (IsRefused()) return osErrorISR;
  state = is_locked != 0 ? osKernelLocked : osKernelRunning;
  return is_locked;
}

std::uint32_t osKernelGetTickCount() { return kernel::Now(); }
std::uint32_t osKernelGetTickFreq() { return 1000; }

osThreadId_t osThreadNew(void (*entry)(void*), void* argument, const osThreadAttr_t* attributes) {
  auto* const thread = BlockIn<osRtxThread_t>(attributes);
  if (thread == nullptr) return nullptr;
  const Masked masked;
  kernel::Create(*thread, entry, argument, attributes->stack_mem, attributes->stack_size,
                 static_cast<unsigned>(attributes->priority));
  thread->is_unprivileged = (attributes->attr_bits & osThreadUnprivileged) != 0;
  thread->state = osThreadReady;
  thread->priority_base = static_cast<std::int8_t>(attributes->priority);
  thread->stack_mem = attributes->stack_mem;
  thread->stack_size = attributes->stack_size;
  return thread;
}

osThreadId_t osThreadGetId() { return kernel::Current(); }

osThreadState_t osThreadGetState(osThreadId_t thread) {
  if (thread == nullptr || IsRefused()) return osThreadError;
  const Masked masked;
  if (!kernel::Exists(Thread(thread))) return osThreadError;
  if (thread == osThreadGetId()) return osThreadRunning;
  return Thread(thread).state == osThreadReady ? osThreadReady : osThreadBlocked;
}

osPriority_t osThreadGetPriority(osThreadId_t thread) {
  const Masked masked;
  return static_cast<osPriority_t>(Thread(thread).priority);
}

osStatus_t osThreadSetPriority(osThreadId_t thread, osPriority_t priority) {
  const Masked masked;
  Thread(thread).priority = Thread(thread).base_priority = static_cast<unsigned>(priority);
  Thread(thread).priority_base = static_cast<std::int8_t>(priority);
  kernel::Dispatch();
  return osOK;
}

osStatus_t osThreadYield() {
  if (IsRefused()) return osErrorISR;
  const Masked masked;
  if (state == osKernelRunning) kernel::Yield();
  return osOK;
}

osStatus_t osThreadSuspend(osThreadId_t thread) {
  const Masked masked;
  Thread(thread).is_suspended = true;
  Thread(thread).state = osRtxThreadBlocked;
  if (thread == osThreadGetId()) kernel::Yield();
  return osOK;
}

// Every mutex here is robust.
osStatus_t osThreadTerminate(osThreadId_t thread) {
  if (IsRefused()) return osErrorISR;
  if (osThreadGetState(thread) == osThreadError) return osErrorParameter;
  const Masked masked;
  kernel::Remove(Thread(thread));
  kernel::Mutex::GiveAllOf(Thread(thread));
  return osOK;
}

void osThreadExit() {
  osThreadTerminate(osThreadGetId());
  board::Require(false, "a thread could not exit");
  __builtin_unreachable();
}

osStatus_t osDelay(std::uint32_t ticks) {
  if (ticks == 0) return osErrorParameter;
  Wait(ticks, [](std::uint32_t left) { return left != 0 && kernel::Await(&left, left); });
  return osOK;
}

osMutexId_t osMutexNew(const osMutexAttr_t* attributes) {
  auto* const mutex = BlockIn<osRtxMutex_t>(attributes);
  if (mutex == nullptr) return nullptr;
  const Masked masked;
  mutex->Open();
  return mutex;
}

osStatus_t osMutexAcquire(osMutexId_t mutex, std::uint32_t ticks) {
  if (mutex == nullptr) return osErrorParameter;
  return Wait(ticks,
              [&](std::uint32_t left) { return static_cast<osRtxMutex_t*>(mutex)->Take(left); });
}

osStatus_t osMutexRelease(osMutexId_t mutex) {
  if (IsRefused()) return osErrorISR;
  const Masked masked;
  return static_cast<osRtxMutex_t*>(mutex)->Give() ? osOK : osErrorResource;
}

osSemaphoreId_t osSemaphoreNew(std::uint32_t /*most*/, std::uint32_t count,
                               const osSemaphoreAttr_t* attributes) {
  auto* const semaphore = BlockIn<osRtxSemaphore_t>(attributes);
  if (semaphore != nullptr) semaphore->Open(count);
  return semaphore;
}

osStatus_t osSemaphoreAcquire(osSemaphoreId_t semaphore, std::uint32_t ticks) {
  return Wait(ticks, [&](std::uint32_t left) {
    return static_cast<osRtxSemaphore_t*>(semaphore)->Take(left);
  });
}

osStatus_t osSemaphoreRelease(osSemaphoreId_t semaphore) {
  const Masked masked;
  static_cast<osRtxSemaphore_t*>(semaphore)->Give();
  return osOK;
}

osEventFlagsId_t osEventFlagsNew(const osEventFlagsAttr_t* attributes) {
  return BlockIn<osRtxEventFlags_t>(attributes);
}

std::uint32_t osEventFlagsSet(osEventFlagsId_t flags, std::uint32_t bits) {
  const Masked masked;
  kernel::Dispatch();
  return *static_cast<osRtxEventFlags_t*>(flags) |= bits;
}

}  // extern "C"
