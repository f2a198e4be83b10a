#ifndef TENURE_SRC_GC_TRACE_HOLDER_HPP_
#define TENURE_SRC_GC_TRACE_HOLDER_HPP_

#include "../memory/arena.hpp"
#include "../memory/budget.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {

/// Flags as held the objects that the program is using through raw pointers, so that they stay in
/// place. Holding one does not keep it alive, so a stale word costs at worst a missed move. Whoever
/// would have moved the object clears the flag.
class Holder {
 public:
  enum class Among : bool { kYoung, kAll };

  /// It looks at the objects that begin in `range`, of which none that can move is over `largest`.
  Holder(Range range, std::size_t largest, Among among);

  /// Holds everything: by pins and holds too.
  void HoldAll(const Word* stack);

  /// Holds by uses, iterators, and the words of every stack. The caller's begins at `stack`.
  void HoldByFrames(const Word* stack);

  /// Holds the target, and the object that the anchor lies in.
  void Hold(const Anchor& anchor);

  /// About what it has taken so far.
  Cost cost() const { return cost_; }

 private:
  static void ScanStack(Word begin, Word end, Word holder);
  void Scan(Word begin, Word end);
  void HoldList(const Anchor* anchor);
  void HoldNear(Granule word);
  void Probe(Granule word, Granule probe);

  Range range_;
  std::size_t reach_;
  Among among_;
  Range found_{};  // The last object that was looked up.
  Cost cost_ = 0;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_HOLDER_HPP_
