// Workloads that relink old objects and pass handles by value, and hardly allocate. They measure
// the handles. docs/benchmarks.md defines them.
//
// The header `ALLOCATOR` also gives `Sequence<T>`, a vector.

#include <algorithm>
#include <utility>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {
namespace avl {

struct Node {
  Handle<Node> left, right;
  U32 key;
  int height;
};
using Tree = Handle<Node>;

inline int HeightOf(const Tree& tree) { return tree ? tree->height : 0; }

inline void UpdateHeight(const Tree& tree) {
  tree->height = std::max(HeightOf(tree->left), HeightOf(tree->right)) + 1;
}

inline Tree LiftLeft(Tree root) {
  Tree child = std::move(root->left);
  root->left = std::move(child->right);
  UpdateHeight(root);
  child->right = std::move(root);
  UpdateHeight(child);
  return child;
}

inline Tree LiftRight(Tree root) {
  Tree child = std::move(root->right);
  root->right = std::move(child->left);
  UpdateHeight(root);
  child->left = std::move(root);
  UpdateHeight(child);
  return child;
}

inline Tree Rebalance(Tree tree) {
  UpdateHeight(tree);
  const int tilt = HeightOf(tree->right) - HeightOf(tree->left);
  if (tilt < -1) {
    if (HeightOf(tree->left->right) > HeightOf(tree->left->left)) {
      tree->left = LiftRight(std::move(tree->left));
    }
    return LiftLeft(std::move(tree));
  }
  if (tilt > 1) {
    if (HeightOf(tree->right->left) > HeightOf(tree->right->right)) {
      tree->right = LiftLeft(std::move(tree->right));
    }
    return LiftRight(std::move(tree));
  }
  return tree;
}

inline Tree With(Tree tree, U32 key) {
  if (!tree) {
    tree = Make<Node>();
    tree->key = key;
  } else if (key < tree->key) {
    tree->left = With(std::move(tree->left), key);
  } else if (tree->key < key) {
    tree->right = With(std::move(tree->right), key);
  }
  return Rebalance(std::move(tree));
}

inline Tree Without(Tree tree, U32 key) {
  if (!tree) return tree;
  if (key < tree->key) {
    tree->left = Without(std::move(tree->left), key);
  } else if (tree->key < key) {
    tree->right = Without(std::move(tree->right), key);
  } else if (tree->left && tree->right) {
    Tree successor = tree->right;
    while (successor->left) successor = successor->left;
    tree->key = successor->key;
    tree->right = Without(std::move(tree->right), tree->key);
  } else {
    return std::move(tree->right ? tree->right : tree->left);
  }
  return Rebalance(std::move(tree));
}

inline U32 Digest(const Tree& tree) {
  return tree ? tree->key + 3 * Digest(tree->left) + 5 * Digest(tree->right) : 0;
}

inline Outcome Run() {
  constexpr U32 kChanges = 6000;
  Tree tree;
  Random random;
  for (U32 i = 0; i < kChanges; ++i) {
    const U32 choice = random.Next();
    const U32 key = choice % 512;
    tree = (choice & 0x10000) != 0 ? With(std::move(tree), key) : Without(std::move(tree), key);
  }
  return {kChanges, Digest(tree)};
}

}  // namespace avl

namespace lru {

constexpr U32 kKeys = 160;
constexpr U32 kCapacity = 128;

struct Line {
  Handle<Line> before, after;
  U32 key, value;
};

class Cache {
 public:
  [[gnu::noinline]] U32 LookUp(U32 key) {
    Handle<Line> line = by_key_[key];
    if (line) {
      Detach(line);
    } else {
      if (lines_ == kCapacity) DropLast();
      line = Make<Line>();
      line->key = key;
      by_key_[key] = line;
      ++lines_;
    }
    line->after = first_;
    (first_ ? first_->before : last_) = line;
    first_ = line;
    return line->value += key;
  }

  // A doubly linked list is a cycle, which `shared_ptr` would leak.
  void Clear() {
    while (lines_ != 0) DropLast();
  }

 private:
  void Detach(const Handle<Line>& line) {
    (line->before ? line->before->after : first_) = line->after;
    (line->after ? line->after->before : last_) = line->before;
    line->before = nullptr;
    line->after = nullptr;
  }

  void DropLast() {
    const Handle<Line> line = last_;
    Detach(line);
    by_key_[line->key] = nullptr;
    --lines_;
  }

  Handle<Line> first_, last_, by_key_[kKeys];
  U32 lines_ = 0;
};

inline Outcome Run() {
  constexpr U32 kLookUps = 20000;
  const Handle<Cache> cache = Make<Cache>();
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kLookUps; ++i) sum = 31 * sum + cache->LookUp(random.Next() % kKeys);
  cache->Clear();
  return {kLookUps, sum};
}

}  // namespace lru

constexpr U32 kElements = 256;
constexpr U32 kSorts = 20;

namespace merge_sort {

struct Element {
  Handle<Element> next;
  U32 key;
};
using List = Handle<Element>;

inline List Merge(List first, List second) {
  List merged;
  List* end = &merged;
  while (first && second) {
    List& source = second->key < first->key ? second : first;
    *end = std::move(source);
    end = &(*end)->next;
    source = std::move(*end);
  }
  *end = std::move(first ? first : second);
  return merged;
}

// Removes the first `length` elements of `unsorted`, and gives them in order.
inline List TakeSorted(List& unsorted, U32 length) {
  if (length == 1) {
    List single = std::move(unsorted);
    unsorted = std::move(single->next);
    return single;
  }
  List half = TakeSorted(unsorted, length / 2);
  return Merge(std::move(half), TakeSorted(unsorted, length - length / 2));
}

inline Outcome Run() {
  List list;
  for (U32 i = 0; i < kElements; ++i) {
    List added = Make<Element>();
    added->next = std::move(list);
    list = std::move(added);
  }
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kSorts; ++i) {
    for (List element = list; element; element = element->next) {
      sum = 31 * sum + std::exchange(element->key, random.Next());
    }
    list = TakeSorted(list, kElements);
  }
  return {kSorts * kElements, sum};
}

}  // namespace merge_sort

namespace graph {

struct Vertex {
  Handle<Vertex> neighbours[3];
  U32 weight;
};

// NOLINTBEGIN(performance-unnecessary-value-param): the copies are what is measured.
[[gnu::noinline]] inline U32 WeightOf(Handle<Vertex> vertex) { return vertex->weight; }

inline U32 Explore(Handle<Vertex> vertex, U32 depth) {
  U32 sum = WeightOf(vertex);
  if (depth == 0) return sum;
  for (U32 i = 0; i < 3; ++i) sum = 31 * sum + Explore(vertex->neighbours[i], depth - 1);
  return sum;
}
// NOLINTEND(performance-unnecessary-value-param)

inline Outcome Run() {
  constexpr U32 kVertices = 100;
  constexpr U32 kSearches = 30;
  constexpr U32 kDepth = 6;
  constexpr U32 kVisitsPerSearch = 1 + 3 + 9 + 27 + 81 + 243 + 729;
  Sequence<Handle<Vertex>> vertices;
  for (U32 i = 0; i < kVertices; ++i) vertices.push_back(Make<Vertex>());
  Random random;
  for (const Handle<Vertex>& vertex : vertices) {
    vertex->weight = random.Next();
    for (Handle<Vertex>& other : vertex->neighbours) other = vertices[random.Next() % kVertices];
  }
  U32 sum = 0;
  for (U32 i = 0; i < kSearches; ++i) sum += Explore(vertices[random.Next() % kVertices], kDepth);
  for (const Handle<Vertex>& vertex : vertices) {
    for (Handle<Vertex>& other : vertex->neighbours) other = nullptr;
  }
  return {kSearches * kVisitsPerSearch, sum};
}

}  // namespace graph

namespace vector_sort {

struct Record {
  U32 key;
};

inline Outcome Run() {
  Sequence<Handle<Record>> records;
  for (U32 i = 0; i < kElements; ++i) records.push_back(Make<Record>());
  Random random;
  U32 sum = 0;
  for (U32 i = 0; i < kSorts; ++i) {
    for (const Handle<Record>& record : records) {
      sum = 31 * sum + std::exchange(record->key, random.Next());
    }
    std::sort(records.data(), records.data() + kElements,
              [](const Handle<Record>& a, const Handle<Record>& b) { return a->key < b->key; });
  }
  return {kSorts * kElements, sum};
}

}  // namespace vector_sort

inline constexpr Workload kWorkloads[] = {
    {avl::Run, 0}, {lru::Run, 0}, {merge_sort::Run, 0}, {graph::Run, 0}, {vector_sort::Run, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
