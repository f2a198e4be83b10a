#include "tenure/allocator.hpp"
#include "tenure_heap.hpp"

namespace bench {

using tenure::Allocate;
using tenure::Free;

}  // namespace bench
