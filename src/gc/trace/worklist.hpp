#ifndef TENURE_SRC_GC_TRACE_WORKLIST_HPP_
#define TENURE_SRC_GC_TRACE_WORKLIST_HPP_

#include "../memory/block_list.hpp"
#include "../memory/budget.hpp"
#include "../roots/barrier.hpp"

namespace tenure::internal {

/// Some slots among 32 consecutive words.
struct Batch {
  Word address;
  Bits slots;
};

/// The slots that a trace has yet to follow, depth first and without recursion.
///
/// Batches wait on a short stack. When that is full their blocks become *pending*, and are searched
/// again later, so the time stays linear and the memory constant. Between steps the program may
/// change any slot, so a trace with a budget checks that a batch's are still filed.
class Worklist {
 public:
  void Open(Storage& storage, std::size_t batches);
  void OpenPending(BlockLink* links) { pending_.Open(links); }

  /// Starts a trace from the dirty blocks, the roots and the pins. The dirty list starts
  /// again, empty.
  void Begin();

  /// Fills the empty stack from the next pending block, dirty block or root page. Gives false if
  /// there is none. Only the marked objects of a block count.
  bool Refill();

  /// Marks an object where it lies, and gives its slots as `SlotsOf` does.
  static Bits Mark(Granule start, std::size_t size);

  /// For a batch in the arena, or for any batch while the stack `has_room`.
  void Add(Word address, Bits slots);

  /// Gives the first batch of the slots of an object of over half a block, and makes the blocks of
  /// the rest pending.
  Bits SlotsOf(Granule start, std::size_t size);

  void Postpone(Block block) { pending_.Add(block); }
  TENURE_INLINE const BlockList& pending() const { return pending_; }
  Block TakePending() { return pending_.Take(); }
  TENURE_INLINE bool is_empty() const { return top_ == bottom_; }
  TENURE_INLINE bool has_room() const { return top_ < limit_; }
  TENURE_INLINE bool is_drained() const { return top_ == bottom_ && pending_.empty(); }

  /// Says that the program has run since the batches on the stack were put there.
  void Resume() { stale_end_ = top_; }

  /// What `reach` gives to make `Drain` stop at its slot, and leave that to be followed again.
  static constexpr Batch kNotHere{1, 0};

  /// Empties the stack, unless the budget ends first. `reach(slot)` gives the batch that a slot
  /// leads to, and costs at most `kReachCost`. Gives the slot for which that was `kNotHere`, or
  /// null.
  template <Cost kReachCost, typename Allowance, typename Reach>
  TENURE_INLINE const AnyWord* Drain(Allowance& budget, Reach reach) {
    Batch* top = top_;
    while (top != bottom_ &&
           budget.Allows(cost::kRecheckBatch + kReachCost + cost::kPostponeBatch)) {
      Batch batch = *--top;
      budget.Spend(cost::kPopBatch);
      if (Allowance::kIsLimited && top < stale_end_) {
        stale_end_ = top;
        batch.slots &= Barrier::FiledFrom(batch.address);
        budget.Spend(cost::kRecheckBatch);
      }
      while (batch.slots != 0) {
        const Batch before = batch;
        AnyWord* const slot = reinterpret_cast<AnyWord*>(batch.address) + TakeFirstBit(batch.slots);
        const bool is_allowed = budget.Allows(kReachCost + cost::kPostponeBatch);
        const Batch next = is_allowed ? reach(slot) : kNotHere;
        if (Allowance::kIsLimited && next.address == kNotHere.address) {
          *top = before;  // `limit_` leaves room for this.
          top_ = top + 1;
          return is_allowed ? slot : nullptr;
        }
        if (next.slots == 0) continue;
        if (batch.slots == 0) {
          batch = next;
        } else if (TENURE_INTERNAL_LIKELY(top < limit_)) {
          *top++ = batch;
          batch = next;
        } else {
          Postpone(next.address, next.slots);
          budget.Spend(cost::kPostponeBatch);
        }
      }
    }
    top_ = top;
    return nullptr;
  }

  /// Whether the trace will still come to this slot in the arena, other than by a dirty block.
  bool WillFollow(WordIndex slot) const;

  bool IsSound(bool is_tracing) const;

 private:
  void Postpone(Word address, Bits slots);
  static Bits MarkAcross(Granule start, std::size_t size);

  Batch *top_ = nullptr, *bottom_ = nullptr, *limit_ = nullptr;
  const Batch* stale_end_ = nullptr;  // The batches below here have not been checked.
  BlockList pending_;
  BlockList::Position dirty_{};  // What is left of the dirty list that the trace began with.
};

inline Worklist worklist;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_WORKLIST_HPP_
