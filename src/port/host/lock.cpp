// A host build has no entry points, so in firmware the C library's would silently stay.
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#error \
    "Firmware takes src/port/cortex_m, not src/port/host: in CMake, set CMAKE_SYSTEM_NAME to Generic"
#endif

#include <mutex>

#include "tenure/hooks.hpp"
#include "tenure/no_destructor.hpp"

namespace tenure {
namespace {

std::recursive_mutex& Mutex() {
  static NoDestructor<std::recursive_mutex> mutex;
  return *mutex;
}

}  // namespace

[[gnu::weak]] std::uint32_t EnterCritical() {
  Mutex().lock();
  return 0;
}

[[gnu::weak]] void ExitCritical(std::uint32_t /*state*/) { Mutex().unlock(); }

}  // namespace tenure
