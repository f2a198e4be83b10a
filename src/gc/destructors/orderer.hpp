#ifndef TENURE_SRC_GC_DESTRUCTORS_ORDERER_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_ORDERER_HPP_

#include "../memory/object.hpp"
#include "order_list.hpp"

namespace tenure::internal {

/// Searches the dead objects depth first, so that each loud one is listed after all that it refers
/// to. Destroying them from the top of the list then takes an owner before what it owns.
///
/// The search needs no stack, because it keeps its *path* in the slots that it is following. An
/// object on the path is doomed but unmarked, and a finished one is doomed and marked, with its
/// block pending. A slot that leads back into the path closes a cycle, and is *cut*: made null.
class Orderer {
 public:
  /// An object may have been cut by an earlier round, and is still counted as such.
  void BeginRound(bool is_first) {
    is_first_round_ = is_first;
    is_ordering_ = true;
    may_have_raw_pointers_ = false;
  }

  /// False if no object that was searched has a raw pointer to an unmarked one.
  bool may_have_raw_pointers() const { return may_have_raw_pointers_; }

  /// Every loud object is listed. From now on a search only keeps objects from being freed, so it
  /// cuts nothing, and follows raw pointers too.
  void FollowRawPointers() { is_ordering_ = false; }

  /// Begins a search from an unmarked object.
  void Start(Granule object);
  TENURE_INLINE bool is_searching() const { return top_.entry != 0; }

  /// Goes on with the search. Gives false if the budget ends first.
  bool Advance(OrderList& list, Budget& budget);

 private:
  // An object on the path, and how the search came to it.
  struct Stop {
    Granule start;
    Word entry;        // The value of the slot that led here.
    std::size_t back;  // One more than that slot's index, or zero where the search began.
  };

  // An object on the path whose container the search has entered, and its place among those, from
  // one.
  struct Owner {
    Granule start;
    std::size_t depth;
  };
  static constexpr std::size_t kRememberedOwners = 4;

  void Enter(Granule start, Word entry, std::size_t back);
  WordIndex Seek(Budget& budget);
  void Follow(WordIndex slot, Budget& budget);
  void Retain(WordIndex index);
  void Finish(OrderList& list, Budget& budget);
  WordIndex NextRawPointer(WordIndex stop) const;
  void Descend(WordIndex slot, Granule start);
  AnyWord* Ascend();
  void Cut(AnyWord* slot) const;
  void CutNearestHandle();
  bool IsOwned() const;
  bool Owns(Granule owner, Budget& budget);
  bool WouldOutliveItsCaptures(Granule closure, Budget& budget);

  Stop top_{};
  Owner owners_[kRememberedOwners] = {};  // The innermost, each at its depth modulo their number.
  std::size_t depth_ = 0;
  WordIndex next_{}, end_{};  // The words of the top object that are left.
  bool is_first_round_ = false, is_ordering_ = false, may_have_raw_pointers_ = false;
  std::uint8_t destroyed_on_path_ = 0;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_ORDERER_HPP_
