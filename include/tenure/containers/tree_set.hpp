#ifndef TENURE_CONTAINERS_TREE_SET_HPP_
#define TENURE_CONTAINERS_TREE_SET_HPP_

#include <functional>
#include <initializer_list>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/search_tree.hpp"
#include "tenure/internal/containers/set_members.hpp"

namespace tenure {

/// A `std::set` of one word, whose elements lie in the collected heap. Its members are in
/// `internal::Keyed`, `SearchTree` and `SetMembers`, and docs/containers.md lists what differs from
/// the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Less = std::less<Key>>
class TreeSet
    : public internal::SetMembers<internal::SearchTree<TreeSet<Key, Less>, Key, const Key, Less>,
                                  Key> {
  using Base =
      internal::SetMembers<internal::SearchTree<TreeSet<Key, Less>, Key, const Key, Less>, Key>;

 public:
  using Base::Base;
  constexpr TreeSet() noexcept = default;
  TreeSet(std::initializer_list<Key> values) : Base(values.begin(), values.end()) {}

  TreeSet& operator=(std::initializer_list<Key> values) {
    this->clear();
    this->insert(values);
    return *this;
  }
};

template <typename Iterator, typename = internal::IfIterator<Iterator>>
TreeSet(Iterator, Iterator) -> TreeSet<internal::ValueOf<Iterator>>;

template <typename Key, typename Less>
inline constexpr bool kRelocatable<TreeSet<Key, Less>> = true;

namespace internal {
template <typename Key, typename Less>
inline constexpr bool kIsOwningHandle<TreeSet<Key, Less>> = true;
template <typename Key, typename Less>
inline constexpr bool kNeedsDestroying<TreeSet<Key, Less>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_TREE_SET_HPP_
