#ifndef TENURE_SRC_GC_TRACE_POINTER_SEARCH_HPP_
#define TENURE_SRC_GC_TRACE_POINTER_SEARCH_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// Finds the objects that the program has raw pointers to, and flags them as held, so that the
/// copier leaves them in place. Any word but a slot may be such a pointer. Holding an object does
/// not keep it alive, so a number that looks like an address costs at worst a missed move.
class PointerSearch {
 public:
  /// Only the objects that begin in `range` are about to move.
  explicit PointerSearch(const Range& range) : range_(range) {}

  /// Searches static data, `malloc`'s memory, the heap's objects, the pins and the stacks. Gives
  /// false if some of that memory cannot be found, and then nothing may move.
  bool Run();

  std::size_t bytes_read() const { return bytes_read_; }

  /// How many objects were held for the first time by something other than a stack.
  std::size_t newly_settled() const { return newly_settled_; }

 private:
  static void SearchArea(Word begin, Word end, Word search);
  static void SearchStack(Word begin, Word end, Word search);
  void HoldAround(Granule pointed);
  void Hold(Granule probe, Granule pointed);

  Range range_;
  Range found_{};          // The last object that was looked up.
  std::size_t reach_ = 0;  // By how many granules a word may miss the object that it holds.
  std::size_t bytes_read_ = 0, newly_settled_ = 0;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_POINTER_SEARCH_HPP_
