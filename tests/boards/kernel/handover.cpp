#include "handover.hpp"

#include <algorithm>

#include "context.hpp"

namespace kernel {
namespace {

Mutex* mutexes = nullptr;

}  // namespace

void Mutex::Open() {
  owner_ = nullptr;
  next_ = mutexes;
  mutexes = this;
}

bool Mutex::Take(std::uint32_t ticks) {
  Task* const self = Current();
  board::Require(self != nullptr && owner_ != self, "only a task can take a mutex, and only once");
  if (owner_ == nullptr) {
    owner_ = self;
    return true;
  }
  if (ticks == 0) return false;
  owner_->priority = std::max(owner_->priority, self->priority);
  return Await(this, ticks);
}

bool Mutex::Give() {
  if (owner_ != Current()) return false;
  HandOver();
  return true;
}

void Mutex::HandOver() {
  Task& before = *owner_;
  owner_ = Wake(this);
  Reconsider(before);
  Dispatch();
}

void Mutex::GiveAllOf(const Task& task) {
  for (Mutex* mutex = mutexes; mutex != nullptr; mutex = mutex->next_) {
    if (mutex->owner_ == &task) mutex->HandOver();
  }
}

void Mutex::Reconsider(Task& task) {
  task.priority = task.base_priority;
  for (const Mutex* mutex = mutexes; mutex != nullptr; mutex = mutex->next_) {
    const Task* const waiter = mutex->owner_ == &task ? FirstAwaiting(mutex) : nullptr;
    if (waiter != nullptr) task.priority = std::max(task.priority, waiter->priority);
  }
}

Task* Mutex::OwnerOf(const void* address) {
  const Mutex* mutex = mutexes;
  while (mutex != nullptr && mutex != address) mutex = mutex->next_;
  return mutex != nullptr ? mutex->owner_ : nullptr;
}

bool Semaphore::Take(std::uint32_t ticks) {
  if (count_ == 0) return ticks != 0 && Await(this, ticks);
  --count_;
  return true;
}

void Semaphore::Give() {
  if (Wake(this) == nullptr) ++count_;
}

}  // namespace kernel
