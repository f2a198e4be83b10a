// Each workload twice: with the destructor that the compiler gives its objects, and with a written
// one. docs/benchmarks.md defines them.

#include <utility>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {

inline U32 destroyed = 0;  // Not in the checksum: allocators destroy at different times.

struct Implicit {};

struct Written {
  ~Written() { ++destroyed; }
};

template <typename Base>
struct Reading : Base {
  U32 words[4];
};

template <typename Base>
Outcome Singles() {
  constexpr U32 kObjects = 20000;
  Handle<Reading<Base>> ring[8];
  U32 sum = 0;
  for (U32 i = 0; i < kObjects; ++i) {
    Handle<Reading<Base>>& place = ring[i % 8];
    if (place) sum = 31 * sum + place->words[0];
    place = Make<Reading<Base>>();
    place->words[0] = i;
  }
  return {kObjects, sum};
}

template <typename Base>
struct Branch : Base {
  Handle<Branch> left, right;
  U32 id;
};

template <typename Base>
Handle<Branch<Base>> Grow(U32 depth, U32& objects) {
  Handle<Branch<Base>> branch = Make<Branch<Base>>();
  branch->id = objects++;
  if (depth > 1) {
    branch->left = Grow<Base>(depth - 1, objects);
    branch->right = Grow<Base>(depth - 1, objects);
  }
  return branch;
}

template <typename Base>
Outcome Owners() {
  U32 objects = 0;
  U32 sum = 0;
  while (objects < 20000) sum = 31 * sum + Grow<Base>(7, objects)->right->id;
  return {objects, sum};
}

inline constexpr Workload kWorkloads[] = {
    {Singles<Implicit>, 0}, {Singles<Written>, 0}, {Owners<Implicit>, 0}, {Owners<Written>, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
