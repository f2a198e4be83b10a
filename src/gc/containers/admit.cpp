#include "tenure/internal/containers/admit.hpp"

#include "../roots/barrier.hpp"
#include "../roots/stacks.hpp"

namespace tenure::internal {

[[gnu::noinline]] void AdmitCallerSlowly() noexcept {
  if (!barrier.AdmitsCaller()) RequireHeap();
}

}  // namespace tenure::internal
