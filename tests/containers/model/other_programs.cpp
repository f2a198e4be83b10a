// The other pairings of container and element.

#include "sequence.hpp"
#include "table.hpp"

namespace model {
namespace {

const Program kOtherPrograms[] = {
    {"VectorOfString", sequence::SubjectOf<tenure::Vector<tenure::String>>::Run},
    {"VectorOfVector", sequence::SubjectOf<tenure::Vector<Nested>>::Run},
    {"VectorOfMoveOnly", sequence::SubjectOf<tenure::Vector<MoveOnly>>::Run},
    {"DequeOfInt", sequence::SubjectOf<tenure::Deque<int>>::Run},
    {"DequeOfFragile", sequence::SubjectOf<tenure::Deque<Fragile>>::Run},
    {"MapOfIntToFragile", table::SubjectOf<tenure::HashMap<int, Fragile>>::Run},
    {"MapOfIntToVector", table::SubjectOf<tenure::HashMap<int, Nested>>::Run},
    {"MapOfPointerToMoveOnly",
     table::SubjectOf<tenure::HashMap<Boxed, MoveOnly, Remainder, SameValue>>::Run},
    {"SetOfString", table::SubjectOf<tenure::HashSet<tenure::String>>::Run},
    {"TreeOfIntToFragile", table::SubjectOf<tenure::TreeMap<int, Fragile>>::Run},
    {"TreeOfPointerToMoveOnly", table::SubjectOf<tenure::TreeMap<Boxed, MoveOnly, ByValue>>::Run},
};

}  // namespace
}  // namespace model
