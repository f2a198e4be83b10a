// The interface that `Vector` and `Deque` have in common.

#ifndef TENURE_INTERNAL_CONTAINERS_SEQUENCE_HPP_
#define TENURE_INTERNAL_CONTAINERS_SEQUENCE_HPP_

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/lexicographic.hpp"
#include "tenure/internal/containers/sequence_storage.hpp"
#include "tenure/internal/containers/shuffle.hpp"

namespace tenure::internal {

/// `Self` is the class that derives from this one.
template <typename Self, typename T, bool kIsDeque>
class Sequence : public SequenceStorage<T, kIsDeque>, public Lexicographic<Self, T> {
  using Storage = SequenceStorage<T, kIsDeque>;
  using Layout = LayoutOf<T, kIsDeque>;
  using Position = const BufferPosition<T, kIsDeque>&;  // Either kind of iterator.

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = BufferIterator<T, kIsDeque>;
  using const_iterator = BufferIterator<const T, kIsDeque>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  using Storage::capacity;
  using Storage::clear;
  using Storage::empty;
  using Storage::size;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): `Self` inherits them as they are.
  constexpr Sequence() noexcept = default;
  explicit Sequence(size_type count) {
    this->Create(count, [](void* place) { ::new (place) T(); });
  }
  Sequence(size_type count, const T& value) {
    const Use source(__builtin_addressof(value));
    this->Create(count, [&](void* place) { ::new (place) T(value); });
  }
  template <typename Iterator, typename = IfIterator<Iterator>>
  Sequence(Iterator first, Iterator last) {
    this->CreateFromRange(std::move(first), last);
  }

  Sequence(const Sequence& other) : Storage(), Lexicographic<Self, T>() {
    if (!other.empty()) this->CopyFrom(other.buffer());
  }
  Sequence(Sequence&&) noexcept = default;
  // NOLINTEND(bugprone-crtp-constructor-accessibility)
  Sequence& operator=(Sequence&&) noexcept = default;
  ~Sequence() = default;

  Sequence& operator=(const Sequence& other) {
    if (this == &other) return *this;
    const Use self(this);
    if (this->AssignsInPlace(other.size())) {
      this->CopyFrom(other.buffer());
    } else {
      *this = Sequence(other);
    }
    return *this;
  }

  void assign(size_type count, const T& value) {
    const Use self(this);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be an element.
    const T copy(value);
    clear();
    this->Prepare(count, Room::kTotal);
    this->AppendCopies(count, copy);
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  void assign(Iterator first, Iterator last) {
    const Use self(this);
    if constexpr (std::is_base_of_v<BufferPosition<T, kIsDeque>, Iterator>) {
      if (first.buffer() == this->buffer()) {  // A part of itself, which needs no copy.
        erase(last, end());
        erase(begin(), first);
        return;
      }
    }
    if constexpr (kIsAtLeast<Iterator, std::forward_iterator_tag>) {
      if (!this->AssignsInPlace(static_cast<size_type>(std::distance(first, last)))) {
        *this = Sequence(std::move(first), std::move(last));
        return;
      }
      if (first != last && this->Holds(Storage::AddressIn(first))) {
        Sequence copy(std::move(first), std::move(last));
        clear();
        this->AppendMoved(copy);
        return;
      }
    }
    const typename Storage::Borrowed borrowed(BufferOf(first));
    clear();
    this->AppendRange(std::move(first), last);
  }

  void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

  /// These are `kOutOfRange` if there is no such element. It stays alive until the full
  /// expression ends.
  TENURE_INTERNAL_FAST T& operator[](Index&& index) noexcept { return Lend(index, index.value); }
  TENURE_INTERNAL_FAST const T& operator[](Index&& index) const noexcept {
    return Lend(index, index.value);
  }
  TENURE_INTERNAL_FAST T& at(Index&& index) noexcept { return Lend(index, index.value); }
  TENURE_INTERNAL_FAST const T& at(Index&& index) const noexcept {
    return Lend(index, index.value);
  }
  TENURE_INTERNAL_FAST T& front(Lease&& lease = Lease()) noexcept { return Lend(lease, 0); }
  TENURE_INTERNAL_FAST const T& front(Lease&& lease = Lease()) const noexcept {
    return Lend(lease, 0);
  }
  TENURE_INTERNAL_FAST T& back(Lease&& lease = Lease()) noexcept { return Lend(lease, size() - 1); }
  TENURE_INTERNAL_FAST const T& back(Lease&& lease = Lease()) const noexcept {
    return Lend(lease, size() - 1);
  }

  TENURE_INTERNAL_FAST iterator begin() noexcept { return {this->buffer(), 0}; }
  TENURE_INTERNAL_FAST iterator end() noexcept { return {this->buffer(), size()}; }
  TENURE_INTERNAL_FAST const_iterator begin() const noexcept { return {this->buffer(), 0}; }
  TENURE_INTERNAL_FAST const_iterator end() const noexcept { return {this->buffer(), size()}; }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  size_type max_size() const noexcept { return kTooManyBytes / sizeof(T); }

  /// Up to `count` elements, the container then allocates nothing.
  void reserve(size_type count) { Reserve(count, Room::kTotal); }

  /// The same, but gives false and changes nothing if there is no room.
  [[nodiscard]] bool try_reserve(size_type count) { return Reserve(count, Room::kTryTotal); }

  /// Gives back the spare room, if the heap has room for a smaller buffer or index.
  void shrink_to_fit() { this->Grow(0, Room::kFit); }

  void resize(size_type count) { Resize(count); }
  void resize(size_type count, const T& value) { Resize(count, T(value)); }

  TENURE_INTERNAL_FAST void push_back(const T& value) { emplace_back(value); }
  TENURE_INTERNAL_FAST void push_back(T&& value) { emplace_back(MoveOrCopy(value)); }

  template <typename... Args>
  TENURE_INTERNAL_FAST T& emplace_back(Args&&... args) {
    return this->template Emplace<End::kBack>(std::forward<Args>(args)...);
  }

  /// `kOutOfRange` if there is no element.
  void pop_back() noexcept {
    Buffer* const own = BufferWith(0);
    if constexpr (std::is_trivially_destructible_v<T> || kIsLeafHandle<T>) {
      AdmitCaller();
      if constexpr (kIsLeafHandle<T>) EndHandle(*Layout::At(own, own->size - 1));
      --own->size;
    } else {
      DropBack(own, 1);
    }
  }

  /// Each of these gives the first new element. A position that is not in this container is
  /// `kOutOfRange`.
  template <typename... Args>
  iterator emplace(Position position, Args&&... args) {
    const Use self(this);
    size_type index = position.IndexIn(this->buffer());
    if constexpr (kIsDeque) {
      if (index < size() - index) {
        this->template Emplace<End::kFront>(std::forward<Args>(args)...);
        if (index >= size()) index = size() - 1;
        Rotate(0, index + 1, 1);
        return {this->buffer(), index};
      }
    }
    emplace_back(std::forward<Args>(args)...);
    return Settle(index, 1);
  }
  iterator insert(Position position, const T& value) { return emplace(position, value); }
  iterator insert(Position position, T&& value) { return emplace(position, MoveOrCopy(value)); }

  iterator insert(Position position, size_type count, const T& value) {
    const Use self(this);
    const size_type index = position.IndexIn(this->buffer());
    this->AppendRepeated(count, value);
    return Settle(index, count);
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  iterator insert(Position position, Iterator first, Iterator last) {
    const Use self(this);
    const size_type index = position.IndexIn(this->buffer());
    return Settle(index, this->AppendRange(std::move(first), last));
  }

  iterator insert(Position position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  /// Destroys the elements at once, and gives the one that followed them.
  iterator erase(Position position) { return Erase(position.IndexIn(this->buffer()), 1); }
  iterator erase(Position first, Position last) {
    const size_type index = first.IndexIn(this->buffer());
    return Erase(index, last.IndexIn(this->buffer()) - index);
  }

  void swap(Self& other) noexcept { Exchange(this->slot_, other.slot_); }
  friend void swap(Self& a, Self& b) noexcept { a.swap(b); }

  /// As C++20's `std::erase_if` and `std::erase`: they give the number of elements erased.
  template <typename Predicate>
  friend size_type erase_if(Self& sequence, Predicate is_doomed) {
    const Use self(&sequence);
    const iterator last = sequence.end();
    iterator kept = sequence.begin();
    for (iterator each = kept; each != last; ++each) {
      if (is_doomed(*each)) continue;
      if constexpr (SparesTheErased()) {
        using std::swap;
        if (kept != each) swap(*kept, *each);
      } else {
        if (kept != each) *kept = MoveOrCopy(*each);
      }
      ++kept;
    }
    sequence.erase(kept, last);
    return static_cast<size_type>(last - kept);
  }
  template <typename Value = T>
  friend size_type erase(Self& sequence, const Value& value) {
    if constexpr (std::is_same_v<Value, T> && std::is_copy_constructible_v<Value>) {
      if (sequence.Holds(__builtin_addressof(value))) return EraseEqual(sequence, T(value));
    }
    return EraseEqual(sequence, value);
  }

 protected:
  /// The buffer, which has an element at `index`, or else it is `kOutOfRange`.
  TENURE_INTERNAL_FAST Buffer* BufferWith(size_type index) const noexcept {
    Buffer* const own = this->buffer();
    if (own == nullptr || index >= own->size) Fail(Fault::kOutOfRange, this);
    return own;
  }

 private:
  // See `Shuffle::Erase`. Other types either release nothing as they are assigned, or are copied.
  static constexpr bool SparesTheErased() {
    return std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T> &&
           !std::is_trivially_move_assignable_v<T> && !std::is_trivially_destructible_v<T> &&
           !kIsLeafHandle<T>;
  }

  template <typename Value>
  static size_type EraseEqual(Self& sequence, const Value& value) {
    return erase_if(sequence, [&](const T& element) { return element == value; });
  }

  template <typename Iterator>
  static Buffer* BufferOf(const Iterator& i) noexcept {
    if constexpr (std::is_base_of_v<BufferPosition<T, kIsDeque>, Iterator>) {
      return i.buffer();
    } else {
      return nullptr;
    }
  }

  TENURE_INTERNAL_FAST T& Lend(Lease& lease, size_type index) const noexcept {
    Buffer* const own = BufferWith(index);
    return lease.Lend(Layout::HomeOf(own, index), Layout::At(own, index));
  }

  bool Reserve(size_type count, Room room) {
    const Use self(this);
    this->Grow(count, room);
    if (capacity() < count) return false;
    this->NoteReserved();
    return true;
  }

  template <typename... Value>
  void Resize(size_type count, const Value&... value) {
    const Use self(this);
    while (size() < count) this->AppendCopies(count - size(), value...);
    if (size() > count) DropBack(this->buffer(), size() - count);
  }

  void Rotate(size_type first, size_type count, size_type by) {
    using Stored = std::conditional_t<kIsHandle<T>, Slot, T>;
    Shuffle<Stored, kIsDeque>::Rotate(this->buffer(), first, count, by);
  }

  // Moves the `count` elements that were just appended to `index`. Erasures may have shortened the
  // container since that was worked out.
  iterator Settle(size_type index, size_type count) {
    // At a deque's front nothing else may move. Going round by there must not allocate.
    const bool goes_round =
        kIsDeque && count < size() && (index == 0 || 2 * (index + count) < size());
    if (goes_round) this->Grow(size(), Room::kTotal);
    if (count > size()) count = size();
    const size_type others = size() - count;
    if (index > others) index = others;
    if constexpr (kIsDeque) {
      if (goes_round) {
        for (size_type i = 0; i != count; ++i) {
          T value(MoveOrCopy(back()));
          pop_back();
          this->template Emplace<End::kFront>(MoveOrCopy(value));
        }
        if (size() != others + count) Fail(Fault::kOutOfRange, this);
        Rotate(0, count + index, count);
        return {this->buffer(), index};
      }
    }
    Rotate(index, size() - index, others - index);
    return {this->buffer(), index < size() ? index : size()};
  }

  iterator Erase(size_type index, size_type count) {
    if (count > size() - index) Fail(Fault::kOutOfRange, this);
    if constexpr (kIsBytes<T>) {
      if (count != 0) (kIsDeque ? EraseBytesInBlocks : EraseBytes)(this->buffer(), index, count);
      return {this->buffer(), index};
    } else {
      const Use self(this);
      if (count != 0) {
        using Stored = std::conditional_t<kIsHandle<T>, Slot, T>;
        Shuffle<Stored, kIsDeque>::template Erase<SparesTheErased()>(this->buffer(), index, count);
      }
      return {this->buffer(), index < size() ? index : size()};
    }
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SEQUENCE_HPP_
