#include "holes.hpp"

#include "../memory/space.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kBlocksAtOnce = 64;

enum Field : std::size_t { kNext, kPrevious, kSize };

TENURE_INLINE AnyWord* WordsAt(Granule at) { return arena.At(FirstWord(at)); }

// Each smaller size is a class of its own.
constexpr std::size_t kSmallestShared = 16;

TENURE_INLINE std::size_t Log2(std::size_t number) {
  return kBitsPerUnit - 1 - FirstBit(static_cast<Bits>(number));
}

TENURE_INLINE std::size_t ClassOf(std::size_t size) {
  return size < kSmallestShared ? size - 1 : Log2(size / kSmallestShared) + kSmallestShared - 1;
}

// Granule -1, and the one after the last, count as occupied.
TENURE_INLINE bool IsFree(Granule at) { return at < arena.end() && !arena.occupied().Test(at); }

TENURE_INLINE std::size_t SizeOf(Granule hole) {
  return IsFree(hole + 1) ? WordsAt(hole)[kSize] : 1;
}

// The size of the hole that ends exactly here. Zero if none does.
TENURE_INLINE std::size_t SizeUpTo(Granule end) {
  if (!IsFree(end - 1)) return 0;
  return IsFree(end - 2) ? WordsAt(end)[-1] : 1;
}

}  // namespace

void Holes::Rebuild() {
  filled_ = 0;
  for (std::size_t size_class = 0; size_class != kClasses; ++size_class) {
    first_[size_class] = kNowhere;
    totals_[size_class] = 0;
  }
  const Granule end = arena.end();
  for (Granule at{}; (at = arena.occupied().NextClear(at, end)) != end;) {
    const Granule begin = at;
    at = arena.occupied().NextSet(at, end);
    Add(begin, at);
  }
}

void Holes::Add(Granule begin, Granule end) {
  const std::size_t size = end - begin;
  if (size == 0) return;
  const std::size_t size_class = ClassOf(size);
  const Granule next = first_[size_class];
  first_[size_class] = begin;
  totals_[size_class] += static_cast<std::uint32_t>(size);
  filled_ |= Bits{1} << size_class;
  AnyWord* const words = WordsAt(begin);
  if (next != kNowhere) WordsAt(next)[kPrevious] = Number(begin);
  if (size != 1) words[kSize] = words[2 * size - 1] = size;
  words[kNext] = Number(next);
  words[kPrevious] = Number(kNowhere);
}

void Holes::Remove(Granule begin, Granule end) {
  const std::size_t size_class = ClassOf(end - begin);
  const Granule next{WordsAt(begin)[kNext]};
  const Granule previous{WordsAt(begin)[kPrevious]};
  totals_[size_class] -= static_cast<std::uint32_t>(end - begin);
  if (next != kNowhere) WordsAt(next)[kPrevious] = Number(previous);
  if (previous != kNowhere) {
    WordsAt(previous)[kNext] = Number(next);
    return;
  }
  TENURE_ASSERT(first_[size_class] == begin);
  first_[size_class] = next;
  if (next == kNowhere) filled_ ^= Bits{1} << size_class;
}

Range Holes::Take(std::size_t size, std::size_t& tries) {
  constexpr std::size_t kFirstTries = 4;  // While any hole of a larger class would do.
  const std::size_t own_class = ClassOf(size);
  const Bits larger = filled_ & (~Bits{1} << own_class);
  Granule at = first_[own_class];
  if (size >= kSmallestShared) {
    std::size_t left = larger != 0 ? kFirstTries : tries;
    while (at != kNowhere && WordsAt(at)[kSize] < size) {
      at = --left != 0 ? Granule{WordsAt(at)[kNext]} : kNowhere;
    }
    if (larger == 0) tries = left;
  }
  if (at == kNowhere) {
    if (larger == 0) return {};
    at = first_[Log2(larger & (0 - larger))];
  }
  const Granule end = at + (at == first_[0] ? 1 : WordsAt(at)[kSize]);
  Remove(at, end);
  return {at, end};
}

void Holes::Free(Granule begin, Granule end) {
  const std::size_t before = SizeUpTo(begin);
  const std::size_t after = IsFree(end) ? SizeOf(end) : 0;
  if (before != 0) Remove(begin - before, begin);
  if (after != 0) Remove(end, end + after);
  space.Vacate(begin, end);
  Add(begin - before, end + after);
}

Granule Holes::FreeUnmarked(Granule begin, Granule end, Budget& budget) {
  const Bits* const occupied = &arena.occupied().UnitOf(Granule{0});
  const Bits* const marks = &arena.marks().UnitOf(Granule{0});
  const AllMarked has_none{occupied, marks};
  // What lies below `begin` in its block has been freed, and may have been allocated again.
  while (begin < end) {
    Blocks blocks = BlocksAround({begin, end});
    Bits dead =
        occupied[Number(blocks.begin)] & ~marks[Number(blocks.begin)] & BitsFrom(Number(begin));
    if (dead == 0) {
      blocks.begin += 1;
      budget.Spend(cost::kFreeBegin);
      if (!SkipBlocks<cost::kSkipBlock>(blocks, budget, has_none))
        return Min(FirstGranule(blocks.begin), end);
      dead = occupied[Number(blocks.begin)] & ~marks[Number(blocks.begin)];
    }
    begin = FirstGranule(blocks.begin) + FirstBit(dead);
    if (!budget.Allows(cost::kFreeHole + cost::kFreeSearch + cost::kFreeBlock)) break;
    budget.Spend(cost::kFreeHole);
    const Bits rest = ~dead & BitsFrom(Number(begin));
    Granule stop = FirstGranule(blocks.begin);
    if (rest != 0) {
      stop += FirstBit(rest);
    } else {
      const std::size_t reach = budget.Affords<cost::kFreeBlock>(kBlocksAtOnce) * kBlockGranules;
      stop = arena.marks().NextSet(begin, Min(begin + reach, end));
      budget.Spend(cost::kFreeSearch + (stop - begin) / kBlockGranules * cost::kFreeBlock);
      stop = arena.occupied().NextClear(begin, stop);
    }
    Free(begin, stop);
    begin = stop;
  }
  return begin;
}

// In a class that is shared, a hole may be too small.
std::size_t Holes::RoomFor(std::size_t size) const {
  const std::size_t own_class = ClassOf(size);
  std::size_t room = space.free() - (size < kSmallestShared ? 0 : totals_[own_class] / 2);
  for (std::size_t size_class = 0; size_class != own_class; ++size_class) {
    room -= totals_[size_class];
  }
  return room;
}

bool Holes::IsSound(const Range& lent) const {
  std::size_t all = 0;
  for (std::size_t size_class = 0; size_class != kClasses; ++size_class) {
    std::size_t total = 0;
    Granule previous = kNowhere;
    for (Granule at = first_[size_class]; at != kNowhere; at = Granule{WordsAt(at)[kNext]}) {
      const std::size_t size = IsFree(at) && !IsFree(at - 1) ? SizeOf(at) : 0;
      if (size == 0 || size > arena.end() - at || ClassOf(size) != size_class) return false;
      if (lent.Contains(at) || Granule{WordsAt(at)[kPrevious]} != previous) return false;
      if (arena.occupied().NextSet(at, arena.end()) != at + size) return false;
      if (SizeUpTo(at + size) != size) return false;
      total += size;
      previous = at;
    }
    if (total != totals_[size_class]) return false;
    if ((total != 0) != ((filled_ >> size_class) % 2 != 0)) return false;
    all += total;
  }
  return all + lent.size() == space.free();
}

}  // namespace tenure::internal
