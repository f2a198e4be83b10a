#ifndef TENURE_SRC_GC_TASKS_WAITERS_HPP_
#define TENURE_SRC_GC_TASKS_WAITERS_HPP_

#include <cstddef>
#include <cstdint>

#include "../../port/shared_word.hpp"

namespace tenure::internal {

/// The tasks that wait for the heap. Each is known by an address on its stack, which is never
/// followed: a list through those stacks would be corrupt once a waiting task was deleted unseen.
///
/// Tasks beyond the first few are only counted. If one of those is deleted the count stays too
/// high, and preemptible turns then offer the heap in vain.
///
/// Any task may ask `any`. The rest is called in a critical section.
class Waiters {
 public:
  bool any() const { return count_.load() != 0; }

  void Add(std::uintptr_t place) {
    if (const std::size_t end = listed_; end < kPlaces) {
      places_[end] = place;
      listed_ = end + 1;
    }
    SetCount(count() + 1);
  }

  /// One that has been forgotten already is not counted again.
  void Remove(std::uintptr_t place) {
    if (!Forget(place, place + 1) && count() != listed_) SetCount(count() - 1);
  }

  /// Removes the task whose stack this is, and gives whether it was listed.
  bool Forget(std::uintptr_t begin, std::uintptr_t end) {
    for (std::size_t i = listed_; i-- != 0;) {
      if (places_[i] - begin >= end - begin) continue;
      places_[i] = places_[--listed_];
      SetCount(count() - 1);
      return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t kPlaces = 8;

  std::size_t count() const { return count_.load(); }
  void SetCount(std::size_t count) { count_.store(count); }

  port::SharedWord<std::size_t> count_;
  std::size_t listed_ = 0;
  std::uintptr_t places_[kPlaces] = {};
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TASKS_WAITERS_HPP_
