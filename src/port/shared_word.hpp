#ifndef TENURE_SRC_PORT_SHARED_WORD_HPP_
#define TENURE_SRC_PORT_SHARED_WORD_HPP_

namespace tenure::internal::port {

/// A word that one task may read while another writes it. It orders no other memory. Unlike
/// `std::atomic`, it needs no library with clang on Cortex-M0.
template <typename T>
class SharedWord {
 public:
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
  T load() const { return *static_cast<const volatile T*>(&value_); }
  void store(T value) { *static_cast<volatile T*>(&value_) = value; }
#else
  T load() const { return __atomic_load_n(&value_, __ATOMIC_RELAXED); }
  void store(T value) { __atomic_store_n(&value_, value, __ATOMIC_RELAXED); }
#endif

 private:
  T value_{};
};

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_SHARED_WORD_HPP_
