#ifndef TENURE_SRC_GC_MEMORY_BLOCK_LIST_HPP_
#define TENURE_SRC_GC_MEMORY_BLOCK_LIST_HPP_

#include <initializer_list>

#include "arena.hpp"

namespace tenure::internal {

/// A set of blocks, as a list through one link for each. Every operation takes constant time. A
/// link is a block's number plus one, so zero means that the block is not listed.
class BlockList {
 public:
  /// A place in the list, or in what was the list before `Detach`.
  enum class Position : std::uint16_t {};
  static constexpr Position kEnd{0xFFFF};

  /// Starts empty, with links that are all zero.
  void Open(BlockLink* links) {
    links_ = links;
    first_ = kEnd;
  }

  TENURE_INLINE bool Contains(Block block) const { return links_[Number(block)] != 0; }

  TENURE_INLINE void Add(Block block) {
    TENURE_ASSERT(block < arena.blocks().end);
    BlockLink& link = links_[Number(block)];
    if (TENURE_INTERNAL_LIKELY(link != 0)) return;
    link = static_cast<std::uint16_t>(first_);
    first_ = static_cast<Position>(Number(block) + 1);
  }

  TENURE_INLINE bool empty() const { return first_ == kEnd; }
  TENURE_INLINE Position first() const { return first_; }
  TENURE_INLINE static Block At(Position position) {
    return Block{static_cast<std::size_t>(position) - 1};
  }
  TENURE_INLINE Position After(Position position) const {
    return Position{links_[Number(At(position))]};
  }

  /// Starts a new list, and gives the old one. Its blocks count as listed until they are taken.
  TENURE_INLINE Position Detach() {
    const Position detached = first_;
    first_ = kEnd;
    return detached;
  }

  /// Removes the first block of a detached list, or of this one.
  TENURE_INLINE Block Take(Position& list) {
    const Block block = At(list);
    list = After(list);
    links_[Number(block)] = 0;
    return block;
  }
  TENURE_INLINE Block Take() { return Take(first_); }

  /// Whether this list and a `detached` one have exactly the blocks whose links are set.
  bool IsSound(Position detached = kEnd) const {
    const Blocks blocks = arena.blocks();
    std::size_t listed = 0;
    for (Block block{}; block != blocks.end; block += 1) listed += Contains(block) ? 1U : 0U;
    for (Position at : {first_, detached}) {
      for (; at != kEnd; at = After(at)) {
        if (listed-- == 0 || !blocks.Contains(At(at))) return false;
      }
    }
    return listed == 0;
  }

 private:
  BlockLink* links_ = nullptr;
  Position first_{};
};

/// The blocks in which an old slot may refer to a young object.
inline BlockList dirty_blocks;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_BLOCK_LIST_HPP_
