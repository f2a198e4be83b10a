#include "tenure.hpp"
#include "tenure/containers.hpp"

namespace bench {

template <typename T>
using Sequence = tenure::Vector<T>;

}  // namespace bench
