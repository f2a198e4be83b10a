// Which RAM outside the heap is searched for raw pointers before anything moves.

#ifndef TENURE_SRC_GC_ROOTS_RAM_HPP_
#define TENURE_SRC_GC_ROOTS_RAM_HPP_

#include "../../port/ram.hpp"
#include "../memory/arena.hpp"

namespace tenure::internal {

/// Calls `visit` on static data, `malloc`'s memory, the main stack if the caller is on another, and
/// the program's `RamRange`s, less the ranges with no pointers and the heap's own storage. Each
/// area is whole words, and none is empty. `visit` must not call `malloc` or `free`.
///
/// Gives false, perhaps after some calls, if part of that memory cannot be found. Then nothing may
/// move.
bool ForEachSearchedArea(port::Visitor visit, Word context);

/// Asks whether an address lies in any of the areas that are given to `LookIn`.
struct AddressQuery {
  static void LookIn(Word begin, Word end, Word context) {
    AddressQuery& query = *reinterpret_cast<AddressQuery*>(context);
    if (query.address - begin < end - begin) query.is_found = true;
  }

  Word address;
  bool is_found = false;
};

/// Whether `address` is in one of those areas, or may be because some cannot be found.
bool IsSearched(Word address);

/// The size of those areas, or zero if nothing may move.
std::size_t SearchedBytes();

/// Whether `address` is in a `RamRange` with no pointers.
bool IsLeftOut(Word address);

/// Stands in for `port::ForEachRamArea` once the program has tasks, or has made a `RamRange`. It is
/// a pointer so that other programs do not link the code for those.
inline bool (*for_each_area)(port::Visitor visit, Word context) = nullptr;

/// Ends the `RamRange`s that lie in [begin, end), and gives whether any had added memory to the
/// search. It is null until the program has made one.
inline bool (*forget_ram_ranges)(Word begin, Word end) = nullptr;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_RAM_HPP_
