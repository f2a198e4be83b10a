// Every lock and task hook, for ThreadX. Compile this with the kernel's headers, and link with
// -Wl,--wrap=tx_application_define,--wrap=_tx_thread_terminate. The CMake target tenure::threadx
// does both.

#include "tenure/hooks.hpp"

#include "tenure/internal/tasks/adapter.hpp"
#include "tx_api.h"

extern "C" {

// The kernel's variables, which its own add-ons use in the same way.
#include "tx_thread.h"
#include "tx_timer.h"

// Undefined? Link with the options above.
VOID __real_tx_application_define(VOID* free_memory);
UINT __real__tx_thread_terminate(TX_THREAD* thread);

}  // extern "C"

#ifdef TX_THREAD_SMP_MAX_CORES
#error "Masking interrupts holds one core only: for SMP, define the hooks yourself (docs/rtos.md)"
#endif

namespace tenure {
namespace {

TX_MUTEX mutex;

// adapter.hpp says what each member is for.
struct ThreadX {
  using Task = TX_THREAD*;
  static constexpr std::uint32_t kForever = TX_WAIT_FOREVER;

  // tx_thread_identify would mask interrupts to read this, and so replace a stricter BASEPRI.
  static Task Current() { return *static_cast<TX_THREAD* volatile*>(&_tx_thread_current_ptr); }

  // The timer thread also ends every other thread's sleep.
  static bool MayWait() {
#if !defined(TX_TIMER_PROCESS_IN_ISR) && !defined(TX_NO_TIMER)
    if (Current() == &_tx_timer_thread) return false;
#endif
    return _tx_thread_preempt_disable == 0;
  }

  static bool Take(std::uint32_t ticks) { return tx_mutex_get(&mutex, ticks) == TX_SUCCESS; }
  static void Give() { tx_mutex_put(&mutex); }

  // ThreadX hands a mutex straight to a thread that waits, but a deletion waits a tick at a time.
  static void Yield() { tx_thread_relinquish(); }

  static void Sleep(std::uint32_t ticks) { tx_thread_sleep(ticks); }
  static std::uint32_t Now() { return tx_time_get(); }
  static std::uint32_t TicksPerSecond() { return TX_TIMER_TICKS_PER_SECOND; }

  static bool RunsTimers() { return false; }  // That thread never gets as far as waiting.

  static bool IsAsleep(Task task) {
    const UINT state = task->tx_thread_state;
    return state >= TX_SLEEP && state != TX_PRIORITY_CHANGE;
  }

  struct Pause {
    Pause() { Count(1); }
    ~Pause() {
      Count(~UINT{0});
      _tx_thread_system_preempt_check();
    }
    static void Count(UINT step) {
      const std::uint32_t state = EnterCritical();
      _tx_thread_preempt_disable = _tx_thread_preempt_disable + step;
      ExitCritical(state);
    }
  };

  static void Promote(Task /*task*/) {}  // An owner keeps the priority of a waiter that gives up.

  static internal::StackBounds StackOf(Task task) {
    return {reinterpret_cast<std::uintptr_t>(task->tx_thread_stack_start),
            reinterpret_cast<std::uintptr_t>(task->tx_thread_stack_end) + 1};
  }

  static void Reclaim() {}  // The kernel frees the mutexes of a thread that it terminates.
};

using Adapter = internal::Adapter<ThreadX>;

bool Exists(const TX_THREAD* thread) {
  const UINT state = thread->tx_thread_state;
  return state != TX_COMPLETED && state != TX_TERMINATED;
}

}  // namespace

// Otherwise the defaults do as the kernel does, and set PRIMASK.
#ifdef TX_PORT_USE_BASEPRI
std::uint32_t EnterCritical() {
  const std::uint32_t before = internal::port::BasePriority();
  if (!internal::port::BasePriorityCovers(TX_PORT_BASEPRI)) {
    internal::port::SetBasePriority(TX_PORT_BASEPRI);
  }
  return before;
}

void ExitCritical(std::uint32_t state) { internal::port::SetBasePriority(state); }
#endif

void LockStaticInit() { Adapter::AnnounceAndLock(); }
void UnlockStaticInit() { Adapter::Unlock(); }

// If the kernel reached tx_application_define past the wrapper, compile the kernel with -fno-lto.
void LockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_tx_application_define));
  Adapter::Lock();
}
bool TryLockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_tx_application_define));
  return Adapter::TryLock();
}
void UnlockHeap() { Adapter::Unlock(); }

const void* CurrentTask() { return ThreadX::Current(); }

}  // namespace tenure

extern "C" {

// The program's function may use the heap. After it `main` never runs again, so its locals would
// keep their objects for ever.
[[gnu::used]] VOID __wrap_tx_application_define(VOID* free_memory) {
  // Or a link that wraps only this function would succeed, and terminate threads unseen.
  [[maybe_unused]] const volatile auto demanded = __real__tx_thread_terminate;

  tx_mutex_create(&tenure::mutex, const_cast<CHAR*>("tenure"), TX_INHERIT);

  // A pool, a queue or a stack that is made there overwrites the first word. If that word is
  // searched already, it may be `malloc`'s, and is left alone.
  using namespace tenure::internal;
  constexpr ULONG kUntouched = 0x7E9D41C3;
  auto* const first_word = static_cast<volatile ULONG*>(free_memory);
  const bool is_watched =
      IsLinked(SearchesRamAt) && free_memory != nullptr && !SearchesRamAt(free_memory);
  if (is_watched) *first_word = kUntouched;
  __real_tx_application_define(free_memory);
  if (is_watched && *first_word != kUntouched && !SearchesRamAt(free_memory)) NoteUnknownRam();
  tenure::Adapter::Start();
}

// tx_thread_terminate comes here, with or without the kernel's checks of its argument first.
[[gnu::used]] UINT __wrap__tx_thread_terminate(TX_THREAD* thread) {
  using namespace tenure;
  TX_THREAD* const self = ThreadX::Current();
  if (thread == self) Adapter::Leave();
  if (thread == self || self == nullptr || !Exists(thread)) {
    return __real__tx_thread_terminate(thread);
  }
  UINT status = TX_SUCCESS;
  Adapter::Delete(
      thread, [thread] { return Exists(thread); },
      [&] { status = __real__tx_thread_terminate(thread); });
  return status;
}

// The CMake target forces this file into the link by asking for this name.
[[gnu::used]] void tenure_threadx_anchor() {}

}  // extern "C"
