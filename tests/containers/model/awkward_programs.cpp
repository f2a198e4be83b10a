// The containers of elements that are move-only, point to themselves, or throw.

#include "sequence.hpp"
#include "table.hpp"

namespace model {
namespace {

const Program kAwkwardPrograms[] = {
    {"VectorOfFragile", sequence::SubjectOf<tenure::Vector<Fragile>>::Run},
    {"DequeOfMoveOnly", sequence::SubjectOf<tenure::Deque<MoveOnly>>::Run},
    {"SetOfFragile", table::SubjectOf<tenure::HashSet<Fragile, Remainder, SameValue>>::Run},
    {"TreeSetOfFragile", table::SubjectOf<tenure::TreeSet<Fragile, ByValue>>::Run},
};

}  // namespace
}  // namespace model
