#include "ram.hpp"

#include <algorithm>

namespace tenure::internal {
namespace {

struct AreaVisitor {
  port::Visitor visit;
  Word context;
};

// The heap's storage is usually in the middle of static data.
void VisitAroundHeap(Word begin, Word end, Word visitor) {
  const AreaVisitor& to = *reinterpret_cast<const AreaVisitor*>(visitor);
  begin = (begin + kWordBytes - 1) & ~Word{kWordBytes - 1};
  const Word below = std::min(end, arena.storage_begin()) & ~Word{kWordBytes - 1};
  if (begin < below) to.visit(begin, below, to.context);
  begin = std::max(begin, arena.base() + arena.bytes());
  end &= ~Word{kWordBytes - 1};
  if (begin < end) to.visit(begin, end, to.context);
}

}  // namespace

bool ForEachSearchedArea(port::Visitor visit, Word context) {
  const AreaVisitor to{visit, context};
  const auto for_each = for_each_area;
  return (for_each != nullptr ? for_each : port::ForEachRamArea)(VisitAroundHeap, AddressOf(&to));
}

bool IsSearched(Word address) {
  AddressQuery query{address};
  return !ForEachSearchedArea(AddressQuery::LookIn, AddressOf(&query)) || query.is_found;
}

std::size_t SearchedBytes() {
  std::size_t bytes = 0;
  const auto add = [](Word begin, Word end, Word total) {
    *reinterpret_cast<std::size_t*>(total) += end - begin;
  };
  return ForEachSearchedArea(add, AddressOf(&bytes)) ? bytes : 0;
}

}  // namespace tenure::internal
