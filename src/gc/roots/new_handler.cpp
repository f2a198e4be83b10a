#include "new_handler.hpp"

#include <new>

#include "../memory/arena.hpp"
#include "stacks.hpp"

namespace tenure::internal {

// The C++ library has these two in the object that its `operator new` brings.
static std::new_handler SetNewHandler(std::new_handler) noexcept
    __attribute__((weakref("_ZSt15set_new_handlerPFvvE")));
static std::new_handler GetNewHandler() noexcept __attribute__((weakref("_ZSt15get_new_handlerv")));

namespace {

bool is_armed = false;

void HandleNew() {
  if (arena.exists() && !port::InInterrupt()) {
    sharing != nullptr ? sharing->run_with_heap(CollectAsLastResort) : CollectAsLastResort();
  }
  SetNewHandler(nullptr);
  is_armed = false;
}

}  // namespace

void ArmNewHandler() {
  if (is_armed || &SetNewHandler == nullptr || GetNewHandler() != nullptr) return;
  is_armed = true;
  SetNewHandler(HandleNew);
}

}  // namespace tenure::internal
