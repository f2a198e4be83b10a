// Every lock and task hook, for CMSIS-RTOS2. Compile this with the kernel's headers, and link with
// -Wl,--wrap=osKernelStart,--wrap=osThreadTerminate,--wrap=osThreadExit, and over FreeRTOS with
// that adapter's options too. The CMake target tenure::cmsis_rtos2 does all this.
//
// The standard calls are not enough: they give neither the size of a mutex nor the place of a
// thread's stack. So this file knows two kernels, RTX5 and FreeRTOS.

#include "cmsis_os2.h"

extern "C" {

// Undefined? Link with the options above.
osStatus_t __real_osKernelStart();
osStatus_t __real_osThreadTerminate(osThreadId_t thread);
[[noreturn]] void __real_osThreadExit();

// The CMake target forces this file into the link by asking for this name.
[[gnu::used]] void tenure_cmsis_rtos2_anchor() {}

}  // extern "C"

#if __has_include("rtx_os.h")

#include "rtx_os.h"
#include "tenure/hooks.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/tasks/adapter.hpp"

namespace tenure {
namespace {

// RTX can be set to refuse a control block that is not in its section.
[[gnu::section(".bss.os.mutex.cb")]] osRtxMutex_t mutex_storage;
[[gnu::section(".bss.os.evflags.cb")]] osRtxEventFlags_t dispatcher_storage;
osMutexId_t mutex = nullptr;
osEventFlagsId_t dispatcher = nullptr;

void CreateObjects() {
  if (mutex != nullptr) return;
  const osMutexAttr_t for_mutex = {"tenure", osMutexPrioInherit | osMutexRobust, &mutex_storage,
                                   sizeof mutex_storage};
  const osEventFlagsAttr_t for_flags = {"tenure", 0, &dispatcher_storage,
                                        sizeof dispatcher_storage};
  mutex = osMutexNew(&for_mutex);
  dispatcher = osEventFlagsNew(&for_flags);
}

// RTX does not switch to a thread that became ready under the lock until something else makes it
// look, perhaps a tick later. Setting event flags does, even if nothing waits for them.
void RestoreKernelLock(std::int32_t was_locked) {
  if (was_locked != 0) return;
  osKernelRestoreLock(0);
  osEventFlagsSet(dispatcher, 1);
}

// adapter.hpp says what each member is for.
struct Rtx {
  using Task = osThreadId_t;
  static constexpr std::uint32_t kForever = osWaitForever;

  // Static constructors ask too, and may run before the kernel's SVC handler can.
  static Task Current() { return osKernelGetState() > osKernelReady ? osThreadGetId() : nullptr; }
  static bool MayWait() { return osKernelGetState() == osKernelRunning; }

  static bool Take(std::uint32_t ticks) {
    const osStatus_t status = osMutexAcquire(mutex, ticks);
    if (status == osOK) return true;
    if (status != osErrorTimeout && status != osErrorResource) {
      internal::Fail(Fault::kHeapBusy, &mutex_storage);  // The kernel will never allow it.
    }
    return false;
  }
  static void Give() { osMutexRelease(mutex); }

  // RTX hands a mutex straight to a thread that waits, but a deletion waits only a tick at a time.
  static void Yield() { osThreadYield(); }

  static void Sleep(std::uint32_t ticks) { osDelay(ticks); }
  static std::uint32_t Now() { return osKernelGetTickCount(); }
  static std::uint32_t TicksPerSecond() { return osKernelGetTickFreq(); }

  // No call of RTX's waits for its timer thread.
  static bool RunsTimers() { return false; }

  // The state's upper bits say what it waits for. A suspended thread has none.
  static bool IsAsleep(Task task) {
    const std::uint8_t state = Block(task).state;
    return (state & osRtxThreadStateMask) == osRtxThreadBlocked && state != osRtxThreadBlocked;
  }

  class Pause {
   public:
    Pause() : was_locked_(osKernelLock()) {}
    ~Pause() { RestoreKernelLock(was_locked_); }

   private:
    std::int32_t was_locked_;
  };

  static void Promote(Task task) {
    const osPriority_t own = osThreadGetPriority(osThreadGetId());
    if (Block(task).priority_base < own) osThreadSetPriority(task, own);
  }

  static internal::StackBounds StackOf(Task task) {
    const auto begin = reinterpret_cast<std::uintptr_t>(Block(task).stack_mem);
    return {begin, begin + Block(task).stack_size};
  }

  static void Reclaim() {}  // The mutex is robust, so the kernel has done that.

  static const volatile osRtxThread_t& Block(Task task) {
    return *static_cast<const osRtxThread_t*>(task);
  }
};

using Adapter = internal::Adapter<Rtx>;

bool Exists(osThreadId_t thread) {
  const osThreadState_t state = osThreadGetState(thread);
  return state == osThreadReady || state == osThreadRunning || state == osThreadBlocked;
}

// The kernel refuses to end a thread from here, and then nothing must be forgotten.
bool MayEndThreads() {
  return !internal::port::InInterrupt() && !internal::port::InterruptsAreMasked() &&
         Rtx::Current() != nullptr;
}

// An unprivileged thread cannot mask interrupts, so it locks the kernel instead. That keeps out
// other threads but not handlers, which fault if they find it inside.
volatile bool thread_is_inside = false;

// In what `EnterCritical` gives such a thread. PRIMASK has neither bit.
constexpr std::uint32_t kLockedKernel = 2, kWasInside = 4;

}  // namespace

std::uint32_t EnterCritical() {
  if (internal::port::InInterrupt()) {
    if (thread_is_inside) internal::Fail(Fault::kHeapInInterrupt);
  } else if (internal::port::ThreadsAreUnprivileged()) {
    if (thread_is_inside) return kWasInside;
    const std::int32_t was_locked = osKernelLock();
    if (was_locked < 0 && Rtx::MayWait()) internal::Fail(Fault::kHeapBusy);  // It was refused.
    thread_is_inside = true;
    return kLockedKernel | (was_locked != 0 ? 1U : 0U);
  }
  return internal::port::MaskInterrupts();
}

void ExitCritical(std::uint32_t state) {
  if (state == kWasInside) return;
  if ((state & kLockedKernel) == 0) return internal::port::RestoreInterrupts(state);
  thread_is_inside = false;
  RestoreKernelLock(static_cast<std::int32_t>(state & 1));
}

void LockStaticInit() { Adapter::AnnounceAndLock(); }
void UnlockStaticInit() { Adapter::Unlock(); }

// If C code started the kernel past the wrapper, compile the kernel with -fno-lto.
void LockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_osKernelStart));
  Adapter::Lock();
}
bool TryLockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_osKernelStart));
  return Adapter::TryLock();
}
void UnlockHeap() { Adapter::Unlock(); }

const void* CurrentTask() { return Rtx::Current(); }

}  // namespace tenure

extern "C" {

// `main` never runs again, so its locals would keep their objects for ever.
[[gnu::used]] osStatus_t __wrap_osKernelStart() {
  // Or a link that wraps only this function would succeed, and end threads unseen.
  [[maybe_unused]] const volatile auto terminate = __real_osThreadTerminate;
  [[maybe_unused]] const volatile auto exit = __real_osThreadExit;

  if (osKernelGetState() == osKernelReady && !tenure::internal::port::InterruptsAreMasked()) {
    tenure::CreateObjects();
    tenure::Adapter::Start();
  }
  return __real_osKernelStart();
}

[[gnu::used]] osStatus_t __wrap_osThreadTerminate(osThreadId_t thread) {
  using namespace tenure;
  if (!MayEndThreads()) return __real_osThreadTerminate(thread);
  if (thread == Rtx::Current()) {
    if (Rtx::MayWait()) Adapter::Leave();
    return __real_osThreadTerminate(thread);
  }
  if (!Exists(thread)) return __real_osThreadTerminate(thread);
  osStatus_t status = osErrorResource;
  Adapter::Delete(
      thread, [thread] { return Exists(thread); },
      [&] { status = __real_osThreadTerminate(thread); });
  return status;
}

// The CMake target renames the kernel's declaration to this. That one has GNU's attribute, after
// which Clang refuses the standard one.
[[gnu::used, gnu::noreturn]] void __wrap_osThreadExit() {
  if (tenure::MayEndThreads()) tenure::Adapter::Leave();
  __real_osThreadExit();
}

}  // extern "C"

#elif __has_include("FreeRTOS.h")

// In STM32Cube and in CMSIS-FreeRTOS, a thread is a FreeRTOS task, and these three calls end in
// vTaskStartScheduler and vTaskDelete. That adapter serves, also for code that mixes both APIs.
#include "../freertos/hooks.cpp"  // NOLINT(bugprone-suspicious-include)

extern "C" {
osStatus_t __wrap_osKernelStart() { return __real_osKernelStart(); }
osStatus_t __wrap_osThreadTerminate(osThreadId_t thread) {
  return __real_osThreadTerminate(thread);
}
[[gnu::noreturn]] void __wrap_osThreadExit() { __real_osThreadExit(); }
}

#else
#error "Put rtx_os.h or FreeRTOS.h on the include path. For ThreadX, link tenure::threadx instead"
#endif
