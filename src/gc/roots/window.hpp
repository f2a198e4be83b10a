#ifndef TENURE_SRC_GC_ROOTS_WINDOW_HPP_
#define TENURE_SRC_GC_ROOTS_WINDOW_HPP_

#include "../../port/gate.hpp"
#include "roots.hpp"

namespace tenure::internal {

/// A cache of the root table for the part of the stack that is running, with a byte for each word.
/// So a local registers and leaves with one store, in any order.
///
/// It covers a few root pages in a row, which are not in the table meanwhile. The table keeps a
/// spare page for each, so *filing* one there again cannot fail.
class Window {
 public:
  static constexpr std::size_t kBytes = Gate::kMarks * kWordBytes;

  enum class End : bool { kLow, kHigh };

  TENURE_INLINE Word begin() const { return begin_; }
  TENURE_INLINE Word end() const { return begin_ + bytes_; }
  TENURE_INLINE std::size_t bytes() const { return bytes_; }
  TENURE_INLINE bool empty() const { return bytes_ == 0; }
  TENURE_INLINE std::size_t pages() const { return bytes_ / kRootPageBytes; }
  TENURE_INLINE bool Covers(Word address) const { return address - begin_ < bytes_; }

  /// Moves an empty window.
  void Place(Word page) { begin_ = page; }

  /// Takes in the page just below or just above. `filed` is its entry in the table, or null.
  void Extend(Word page, RootPage* filed);

  /// Files the page at one end, and gives its address and slots.
  RootPage File(End end);

  /// The quick paths do not say when they drop a reference. So the window keeps a checksum of the
  /// values that came from the table, less those that went there, and compares that with what it
  /// has.
  bool HasChanged() const { return Checksum() != expected_; }
  void ForgetChanges() { expected_ = Checksum(); }

 private:
  Word Checksum() const;

  Word begin_ = 0;
  std::size_t bytes_ = 0;
  Word expected_ = 0;
};

inline Window window;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_WINDOW_HPP_
