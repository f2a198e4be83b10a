// Room for a destructor that allocates when nothing else is free. It is held back while destructors
// that allocate are running, and otherwise only while the heap is nearly full.

#ifndef TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_

#include "../memory/object.hpp"

namespace tenure::internal {

class Reserve {
 public:
  TENURE_INLINE bool is_held() const { return array_ != 0; }

  /// Gives false if there is no room for it.
  bool Hold();
  void Release();

  /// Whether the heap is so full that the reserve should be held between collections.
  static bool IsWanted();

 private:
  Word array_ =
      0;  // A root, so that it moves out of the way like any object, and ends with the heap.
};

inline Reserve reserve;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_
