// The kinds of element. Each stands for an `int`, and a value-initialised one for zero.

#ifndef TENURE_TESTS_CONTAINERS_MODEL_ELEMENTS_HPP_
#define TENURE_TESTS_CONTAINERS_MODEL_ELEMENTS_HPP_

#include <cstddef>
#include <type_traits>

#include "tenure/containers.hpp"

namespace model {

using Boxed = tenure::Pointer<int>;
using Nested = tenure::Vector<int>;

/// The instances of the two classes below.
inline std::size_t instances = 0;

class MoveOnly {
 public:
  MoveOnly();
  explicit MoveOnly(int value);
  MoveOnly(MoveOnly&& other) noexcept;
  MoveOnly& operator=(MoveOnly&& other) noexcept;
  ~MoveOnly();

  int value() const;

 private:
  unsigned seal_;
  Boxed box_;
};

/// It points to itself. It has no move, and its copy allocates and may throw.
class Fragile {
 public:
  explicit Fragile(int value = 0);
  Fragile(const Fragile& other);
  Fragile& operator=(const Fragile& other);
  ~Fragile();

  int value() const;

 private:
  const Fragile* self_ = this;
  Boxed box_;
};

template <typename T>
inline constexpr bool kIsCounted = std::is_same_v<T, MoveOnly> || std::is_same_v<T, Fragile>;

template <typename T>
T Element(int value) {
  return T(value);
}
template <>
Boxed Element(int value);
template <>
tenure::String Element(int value);
template <>
Nested Element(int value);

inline int Read(int element) { return element; }
inline int Read(const MoveOnly& element) { return element.value(); }
inline int Read(const Fragile& element) { return element.value(); }
int Read(const Boxed& element);
int Read(const tenure::String& element);
int Read(const Nested& element);

/// A hash with state, under which many keys collide, and the comparison that goes with it.
struct Remainder {
  template <typename T>
  std::size_t operator()(const T& key) const {
    return static_cast<std::size_t>(Read(key) % divisor);
  }
  int divisor;
};

struct SameValue {
  template <typename T>
  bool operator()(const T& a, const T& b) const {
    return Read(a) == Read(b);
  }
};

/// An order with state, which allocates and so lets a destructor erase in the middle of a search.
struct ByValue {
  template <typename T>
  bool operator()(const T& a, const T& b) const {
    const bool is_less = Read(a) < Read(b);
    if (Read(a) % period == 0) Element<Boxed>(1);
    return is_less;
  }
  int period;
};

}  // namespace model

#endif  // TENURE_TESTS_CONTAINERS_MODEL_ELEMENTS_HPP_
