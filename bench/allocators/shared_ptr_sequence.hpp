#include <vector>

#include "shared_ptr.hpp"

namespace bench {

template <typename T>
using Sequence = std::vector<T>;

}  // namespace bench
