#ifndef TENURE_INTERNAL_USE_HPP_
#define TENURE_INTERNAL_USE_HPP_

#include "tenure/internal/fast_path.hpp"

namespace tenure::internal {

/// A node that is on a list for as long as its owner's scope lasts. If nothing is called meanwhile,
/// the compiler removes it. Scopes usually end newest first, but those of coroutines and of tasks
/// may end in any order.
///
/// `longjmp` leaves nodes on the list whose memory is soon used for something else. So each has a
/// *seal*, a word that depends on its address and its link, and is believed only while that
/// matches.
class ScopedLink {
 public:
  ScopedLink(const ScopedLink&) = delete;
  ScopedLink& operator=(const ScopedLink&) = delete;

  /// The seal of a node at this address. Unlike a plain sum, it resembles no common data.
  TENURE_INTERNAL_FAST static Word SealFor(Word node, Word outer) noexcept {
    return outer - 2 * node;
  }

  /// Takes a node off the list, wherever it is. One that is not there is left alone.
  static void Remove(ScopedLink*& list, const ScopedLink* node) noexcept;

 protected:
  TENURE_INTERNAL_FAST explicit ScopedLink(ScopedLink*& list) noexcept {
    Link(list);
    ListLocal(list, this);
  }
  ~ScopedLink() = default;

  template <ScopedLink* FastPath::* kList>
  TENURE_INTERNAL_FAST void Leave() noexcept {
    ScopedLink*& list = fast_path.*kList;
    // The compiler knows the head only if nothing was called, and then the node need not exist.
    if (__builtin_constant_p(list == this) == 0) Break();
    if (TENURE_INTERNAL_LIKELY(list == this)) {
      list = outer_;
    } else {
      RemoveFrom<kList>();
    }
  }

 private:
  enum class Seal : Word {};

  TENURE_INTERNAL_FAST void Link(ScopedLink* outer) const noexcept {
    outer_ = outer;
    seal_ = Seal{SealFor(reinterpret_cast<Word>(this), reinterpret_cast<Word>(outer))};
  }

  // Every `->` has this call, so it takes no more arguments than it must.
  template <ScopedLink* FastPath::* kList>
  [[gnu::noinline, gnu::cold]] void RemoveFrom() const noexcept {
    Remove(fast_path.*kList, this);
  }

  // Any other value would do, but this one is in a register.
  TENURE_INTERNAL_FAST void Break() const noexcept {
    *static_cast<volatile Seal*>(&seal_) = Seal{reinterpret_cast<Word>(outer_)};
  }

  mutable ScopedLink* outer_;
  mutable Seal seal_;
};

/// Keeps the object around an address alive and in place. Any other address does nothing.
class Use : public ScopedLink {
 public:
  /// A type of its own, so that the compiler knows that no other store changes it.
  enum class Address : Word {};

  TENURE_INTERNAL_FAST Use() noexcept : ScopedLink(fast_path.uses), address_() {}
  TENURE_INTERNAL_FAST explicit Use(const Word& address) noexcept
      : ScopedLink(fast_path.uses), address_(Address{address}) {}
  TENURE_INTERNAL_FAST explicit Use(const volatile void* address) noexcept
      : ScopedLink(fast_path.uses), address_(Address{reinterpret_cast<Word>(address)}) {}
  TENURE_INTERNAL_FAST ~Use() {
    Leave<&FastPath::uses>();
    address_ = {};  // Or an unoptimised frame would go on holding the object.
  }

  TENURE_INTERNAL_FAST Word address() const noexcept { return static_cast<Word>(address_); }

  /// It cannot be given another address, because a real-time heap's marker may have passed it.
  TENURE_INTERNAL_FAST void Clear() const noexcept { address_ = {}; }

  /// The address by which a `Use` says that its object is half built: inside the header.
  TENURE_INTERNAL_FAST static Word HalfBuilt(const void* payload) noexcept {
    return reinterpret_cast<Word>(payload) - 1;
  }

 private:
  mutable Address address_;
};

/// Keeps an object while its constructor runs. Nothing else refers to it yet.
class Building : public Use {
 public:
  TENURE_INTERNAL_FAST explicit Building(const void* payload) noexcept : Use(HalfBuilt(payload)) {
    port::DistrustOperatorNew();
  }
  TENURE_INTERNAL_FAST ~Building() = default;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_USE_HPP_
