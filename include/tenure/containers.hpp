// Strings, containers and callbacks on the collected heap. docs/containers.md describes them.

#ifndef TENURE_CONTAINERS_HPP_
#define TENURE_CONTAINERS_HPP_

#include "tenure/containers/deque.hpp"
#include "tenure/containers/function.hpp"
#include "tenure/containers/hash_map.hpp"
#include "tenure/containers/hash_set.hpp"
#include "tenure/containers/string.hpp"
#include "tenure/containers/tree_map.hpp"
#include "tenure/containers/tree_multi_map.hpp"
#include "tenure/containers/tree_set.hpp"
#include "tenure/containers/vector.hpp"

#endif  // TENURE_CONTAINERS_HPP_
