#ifndef TENURE_NO_DESTRUCTOR_HPP_
#define TENURE_NO_DESTRUCTOR_HPP_

#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/standard.hpp"

namespace tenure {

/// Holds a static `T` without registering its destructor: no pool entry, and no code to make one.
///
///     tenure::NoDestructor<Uart> console(115200);
///     console->Write("hello");
template <typename T>
class NoDestructor {
  static_assert(std::is_object_v<T> && !std::is_array_v<T>,
                "NoDestructor<T> holds one object: wrap an array in std::array");

 public:
  template <typename... Args>
  explicit NoDestructor(Args&&... args) {
    ::new (static_cast<void*>(storage_)) T(std::forward<Args>(args)...);
  }
  NoDestructor(const NoDestructor&) = delete;
  NoDestructor& operator=(const NoDestructor&) = delete;

  T* get() { return std::launder(reinterpret_cast<T*>(storage_)); }
  const T* get() const { return std::launder(reinterpret_cast<const T*>(storage_)); }
  T& operator*() { return *get(); }
  const T& operator*() const { return *get(); }
  T* operator->() { return get(); }
  const T* operator->() const { return get(); }

  /// Destroys the object, for a shutdown that the program orders itself. Call it at most once, and
  /// do not use the object afterwards.
  void Destroy() { get()->T::~T(); }

 private:
  alignas(T) unsigned char storage_[sizeof(T)];
};

}  // namespace tenure

#endif  // TENURE_NO_DESTRUCTOR_HPP_
