#include "new_handler.hpp"

#include <new>

#include "../memory/space.hpp"
#include "barrier.hpp"
#include "stacks.hpp"

namespace tenure::internal {

// The C++ library has these two in the object that its `operator new` brings.
static std::new_handler SetNewHandler(std::new_handler) noexcept
    __attribute__((weakref("_ZSt15set_new_handlerPFvvE")));
static std::new_handler GetNewHandler() noexcept __attribute__((weakref("_ZSt15get_new_handlerv")));

namespace {

void HandleNew();

// `operator new` calls its handler for as long as it has one, and fails only then.
void GiveUp() {
  if (GetNewHandler() == HandleNew) SetNewHandler(nullptr);
}

void CollectOrGiveUp() {
  const std::size_t before = space.ReadFree();
  CollectAsLastResort();
  if (space.ReadFree() > before) return;
  GiveUp();
  barrier.Shut();  // So that the next change to a slot installs it again.
}

void HandleNew() {
  if (!arena.exists() || port::InInterrupt()) return GiveUp();
  if (sharing != nullptr) return sharing->run_with_heap(CollectOrGiveUp);

  // Nothing would keep another thread from racing with the one that uses the heap.
  StackBase() == barrier.stack_base() ? CollectOrGiveUp() : GiveUp();
}

}  // namespace

void ArmNewHandler() {
  if (&SetNewHandler != nullptr && GetNewHandler() == nullptr) SetNewHandler(HandleNew);
}

}  // namespace tenure::internal
