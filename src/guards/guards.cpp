// What compilers call around the initialiser of a local static. The three share one object file and
// are strong, so that a second definition of any of them is a link error and never half of each.
// They are `used` because link-time optimisation cannot see the C++ library's calls.

#include <atomic>

#include "../port/critical_section.hpp"
#include "../port/opaque.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"

namespace tenure {

[[gnu::weak]] void LockStaticInit() {}
[[gnu::weak]] void UnlockStaticInit() {}

namespace {

// The ABI gives bit 0 of the guard word to `Done`, and compilers test it inline. `Claimed` is in
// another byte, so that writing one never overwrites the other.
volatile unsigned char& Done(int* guard) {
  constexpr int kLowByte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 3;
  return reinterpret_cast<unsigned char*>(guard)[kLowByte];
}
volatile unsigned char& Claimed(int* guard) { return reinterpret_cast<unsigned char*>(guard)[1]; }

// Gives false if the guard was claimed already. Cortex-M0 has no exclusive loads to do this with.
bool Claim(int* guard) {
  const internal::port::CriticalSection lock;
  const bool was_free = Claimed(guard) == 0;
  Claimed(guard) = 1;
  return was_free;
}

void Lock() {
  if (!internal::port::InInterrupt()) LockStaticInit();
}

void Unlock() {
  if (!internal::port::InInterrupt()) UnlockStaticInit();
}

}  // namespace
}  // namespace tenure

extern "C" {

// Gives non-zero, with the lock held, if the caller must run the initialiser.
TENURE_OPAQUE int __cxa_guard_acquire(int* guard) {
  // For Cortex-M0, clang calls this on every use of the static.
  if (tenure::Done(guard) == 0) {
    tenure::Lock();
    const bool claimed = tenure::Claim(guard);
    // Read after claiming: a handler that the critical section cannot mask, such as NMI, may have
    // run the whole initialiser in the middle of `Claim`.
    if (tenure::Done(guard) == 0) {
      if (!claimed) tenure::internal::Fail(tenure::Fault::kGuardReentered, guard);
      return 1;
    }
    tenure::Unlock();
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  return 0;
}

[[gnu::used]] void __cxa_guard_release(int* guard) {
  std::atomic_thread_fence(std::memory_order_release);
  tenure::Done(guard) = 1;
  tenure::Unlock();
}

// The initialiser threw: the next caller tries again.
[[gnu::used]] void __cxa_guard_abort(int* guard) {
  std::atomic_thread_fence(std::memory_order_release);
  tenure::Claimed(guard) = 0;
  tenure::Unlock();
}

// tenure-audit tells these guards from the stock ones by this name.
[[gnu::used, gnu::alias("__cxa_guard_acquire")]] int tenure_guard_acquire(int* guard);

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] void tenure_guards_anchor() {}

}  // extern "C"
