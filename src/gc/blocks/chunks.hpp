#ifndef TENURE_SRC_GC_BLOCKS_CHUNKS_HPP_
#define TENURE_SRC_GC_BLOCKS_CHUNKS_HPP_

#include "piece.hpp"

namespace tenure::internal {

/// The *chunks*: the objects from which blocks are cut. To the collector each is an immovable array
/// like any other, so it follows the `Pointer`s in a block, and searches it for raw pointers.
///
/// The chunks in use are on a list that hangs from a root. The empty ones are on a list that hangs
/// from a weak root, so they can be used again until a collection frees them. Only a collection
/// ever does: a cycle under way may have half marked a chunk, and a `Function` may refer to one.
class Chunks {
 public:
  /// The size for a chunk that small blocks share.
  static std::size_t UsualSize();

  // Each of these puts a chunk in use, and gives the address of its one piece, or zero. That piece
  // has the tag of a gap, but is on no list.

  /// Takes the smallest of the first `tries` empty chunks that has a size in this range.
  Word Reuse(std::size_t least, std::size_t most, std::size_t tries);

  /// Asks the heap, which may collect, and so run destructors that allocate and free.
  Word Make(std::size_t size);

  /// The size of the largest chunk that the heap has room for. Linear in the heap.
  static std::size_t LargestSize();

  /// Moves the chunk that begins with this piece to the empty ones.
  void Retire(Piece first);

  /// As the heap ends: destroys the objects that no block leads to, while the blocks are whole.
  void CollectAllElse();

  TENURE_INLINE bool any_in_use() const { return in_use_ != 0; }

  /// Whether chunks were in use when their heap began to end, which nulls every root.
  bool were_abandoned() const { return in_use_ == 0 && count_ != 0; }
  void ForgetAbandoned() { count_ = 0; }

 private:
  struct Chunk;

  Word Use(Chunk* chunk);

  // Two slots. They share a root page, so while one is set, setting the other cannot fail.
  alignas(kGranuleBytes) Word in_use_ = 0;
  Word empty_ = 0;

  std::size_t count_ = 0;  // Of those in use.
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_BLOCKS_CHUNKS_HPP_
