// Each kind of use of a handle, at `kSites` places, each in a function of its own. handles.py adds
// up the symbols that have the kind in their names, so code that the places share is left out.

#include <utility>

#ifdef SHARED_PTR
#include <memory>

template <typename T>
using Handle = std::shared_ptr<T>;
#define MAKE std::make_shared
#else
#include "tenure/gc.hpp"

template <typename T>
using Handle = tenure::Pointer<T>;
#define MAKE tenure::Make
#endif

constexpr int kSites = 8;

// The compiler must assume that this does anything at all.
void (*volatile unknown)() = [] {};

struct Node {
  [[gnu::noinline]] void Method() { id = (unknown(), 1); }

  Handle<Node> next;
  int id;
};
using Link = Handle<Node>;

// NOLINTNEXTLINE(performance-unnecessary-value-param)
[[gnu::noinline]] void Take(Link link) { link->Method(); }

// `kSite` keeps the compiler from merging the functions, and the last statement from ending one
// with a jump, which would hide the cost of a call.
#define USE(Kind, statement)                            \
  template <int kSite>                                  \
  [[gnu::noinline]] void Kind(Link* links) {            \
    [[maybe_unused]] Link &a = links[1], &b = links[2]; \
    statement;                                          \
    unknown();                                          \
    asm volatile("@ %c0" : : "i"(kSite));               \
  }

template <int kSite>
struct UseTypeNode {
  Handle<UseTypeNode> next;
  int id;
};

USE(UseNothing, )
USE(UseArgument, Take(a))
USE(UseCopy, a = b)
USE(UseMove, a = std::move(b))
USE(UseFields, a->next = b->next)
USE(UseCall, a->Method())
USE(UseMake, a = MAKE<Node>())
USE(UseType, MAKE<UseTypeNode<kSite>>()->next = MAKE<UseTypeNode<kSite>>())
USE(UseSameType, MAKE<Node>()->next = MAKE<Node>())

using Site = void (*)(Link*);

template <int... kEach>
void Keep(std::integer_sequence<int, kEach...> /*sites*/) {
  static constexpr Site kAll[] = {
      UseNothing<kEach>..., UseArgument<kEach>..., UseCopy<kEach>...,
      UseMove<kEach>...,    UseFields<kEach>...,   UseCall<kEach>...,
      UseMake<kEach>...,    UseType<kEach>...,     UseSameType<kEach>...};
  asm volatile("" : : "r"(kAll) : "memory");
}

int main() { Keep(std::make_integer_sequence<int, kSites>()); }
