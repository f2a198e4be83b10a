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
