#ifndef TENURE_SRC_GC_DESTRUCTORS_ORDER_LIST_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_ORDER_LIST_HPP_

#include "../memory/budget.hpp"

namespace tenure::internal {

/// A stack of objects, in memory that it borrows from the heap a *chunk* at a time.
///
/// If it cannot borrow enough, it forgets its oldest entries. Those are the objects to be destroyed
/// last, so a later round can find them again, with the memory that this one frees.
class OrderList {
 public:
  /// It must be empty.
  void Open();

  TENURE_INLINE Cost CostOfPush() const {
    return used_ == capacity_ ? cost::kBorrowChunk : cost::kPushOrder;
  }
  TENURE_INLINE void Push(Granule object) {
    if (TENURE_INTERNAL_UNLIKELY(used_ == capacity_)) PushChunk();
    top_[kEntries + used_++] = Number(object);
  }

  /// Gives `kNowhere` if it is empty.
  Granule Top() const { return used_ != 0 ? Granule{top_[kEntries + used_ - 1]} : kNowhere; }
  TENURE_INLINE Cost CostOfPop() const {
    return used_ == 1 ? cost::kBorrowChunk / 2 : cost::kPushOrder;
  }
  TENURE_INLINE void Pop() {
    if (TENURE_INTERNAL_UNLIKELY(--used_ == 0)) PopChunk();
  }

  /// Pops the entries that are left in the top chunk.
  void PopChunk();

  /// Forgets every entry but the top one, and gives back all that it has borrowed.
  void KeepOnlyTop();

 private:
  // A chunk is the payload of an array of words. Its link is the next newer chunk's address, XORed
  // with the next older one's, so that the list can be taken from at both ends.
  enum Field : std::size_t { kLength, kLink, kEntries };
  static constexpr std::size_t kOwnEntries = 12;

  static std::size_t CapacityOf(const Word* chunk) { return chunk[kLength] - 1; }
  Word* Borrow();
  void PushChunk();

  Word own_chunk_[kEntries + kOwnEntries] = {};
  Word *top_ = nullptr, *oldest_ = nullptr;
  std::size_t used_ = 0, capacity_ = 0;  // Of the top chunk.
  std::size_t chunk_granules_ = 0;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_ORDER_LIST_HPP_
