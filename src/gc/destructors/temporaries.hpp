#ifndef TENURE_SRC_GC_DESTRUCTORS_TEMPORARIES_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_TEMPORARIES_HPP_

#include "../memory/object.hpp"

namespace tenure::internal {

/// The objects that the running destructor has allocated. Each starts unmarked, and stays so unless
/// the destructor stores it.
class Temporaries {
 public:
  void Add(const Range& object, const TypeInfo& type);
  TENURE_INLINE bool empty() const { return count_ == 0; }

  /// As the destructor returns. It keeps the loud ones that were dropped, for the next collection.
  /// If it can, it frees the other unmarked ones, so that the next destructor finds the same room.
  /// Otherwise the next round does. Gives the granules that it freed.
  std::size_t Release();

 private:
  static constexpr std::size_t kMost = 8;

  Granule starts_[kMost] = {};
  std::size_t count_ = 0;
  Range loud_{};  // It takes in the start of each that is loud.
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_TEMPORARIES_HPP_
