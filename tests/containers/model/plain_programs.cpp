// The containers of elements that move as bytes, and of Pointers.

#include "sequence.hpp"
#include "table.hpp"

namespace model {
namespace {

const Program kPlainPrograms[] = {
    {"VectorOfInt", sequence::SubjectOf<tenure::Vector<int>>::Run},
    {"DequeOfPointer", sequence::SubjectOf<tenure::Deque<Boxed>>::Run},
    {"MapOfStringToPointer", table::SubjectOf<tenure::HashMap<tenure::String, Boxed>>::Run},
    {"TreeOfStringToPointer", table::SubjectOf<tenure::TreeMap<tenure::String, Boxed>>::Run},
};

}  // namespace
}  // namespace model
