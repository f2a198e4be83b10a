#ifndef TENURE_SRC_GC_REAL_TIME_USE_WALK_HPP_
#define TENURE_SRC_GC_REAL_TIME_USE_WALK_HPP_

#include "../memory/budget.hpp"
#include "../roots/uses.hpp"

namespace tenure::internal {

/// Shades the objects of the program's `Use`s, over several steps if there are many.
///
/// No barrier sees a `Use` begin. So a walk that has to stop puts a *bookmark*, a `Use` of nothing,
/// at the head of the list. The program's new nodes come before the bookmark, and the next walk
/// need only go as far as that.
class UseWalk {
 public:
  /// Gives true if the object of every `Use` that exists now has been shaded.
  bool Advance(Budget& budget);

  /// Takes the bookmarks off the list, as marking ends.
  void End();

 private:
  enum class Outcome : std::uint8_t { kDone, kStopped, kBroken };

  Outcome Walk(Budget& budget);
  void ShadeAllAtOnce();

  LinkWalk walk_{nullptr};
  const ScopedLink* last_ = nullptr;   // The node that it has just shaded.
  const ScopedLink* begun_ = nullptr;  // The bookmark of the walk that has stopped, if one has.
  const ScopedLink* done_ = nullptr;   // All beyond this bookmark are shaded.
  std::size_t stops_ = 0;
  alignas(Use) unsigned char bookmarks_[2][sizeof(Use)] = {};
};

inline UseWalk use_walk;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_USE_WALK_HPP_
