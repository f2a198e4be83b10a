// `Pointer<T> p = new (p) T(args);`, the classic spelling of `Make`.

#ifndef TENURE_GC_NEW_HPP_
#define TENURE_GC_NEW_HPP_

#include <cstddef>
#include <new>

#include "tenure/internal/slot.hpp"
#include "tenure/internal/type_info.hpp"
#include "tenure/internal/use.hpp"

namespace tenure::internal {

/// Takes the argument of `new (p)` without reading it: it may not be constructed yet.
struct Placement {
  Placement(PointerBase& pointer) noexcept : named(pointer) {}
  Placement(const PointerBase& pointer) noexcept : named(pointer) {}
  const PointerBase& named;
};

/// `operator new` never learns the type. This default argument of it lasts for the full expression,
/// and meanwhile keeps the object and stands in for its type. The Pointer that receives the result
/// tells it the real one.
class Ticket : public TypeInfo {
 public:
  Ticket() noexcept : TypeInfo{nullptr, nullptr, 0, 0, Mobility::kUnclaimed, 0, {}, false} {}
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket();

  void* Allocate(std::size_t bytes, Placement placement) noexcept;
  void* Allocate(std::size_t bytes, std::align_val_t alignment, Placement placement) noexcept;
  void Abandon() noexcept;

  /// For a full expression that will never end. Gives the type, if the object is surely built.
  const TypeInfo* finished_type() const noexcept { return named_has_claimed_ ? claimed_ : nullptr; }

  /// A constructor or method may offer `this` as a base of the same size. So the last claim wins,
  /// and once the Pointer that `new` named has made one, only its own count.
  void Claim(const TypeInfo& type, const PointerBase* owner) noexcept {
    if (type.size != size || (named_has_claimed_ && owner != named_)) return;
    claimed_ = &type;
    named_has_claimed_ = owner == named_;
  }

 private:
  void* Keep(void* payload, Placement placement) noexcept;
  void* payload() const noexcept { return reinterpret_cast<void*>(use_.address() + 1); }

  Use use_;
  const PointerBase* named_ = nullptr;
  const TypeInfo* claimed_ = nullptr;
  bool named_has_claimed_ = false;
};

}  // namespace tenure::internal

/// The result must reach a `Pointer` in the same full expression, or it is `kUnownedNew`.
inline void* operator new(std::size_t bytes, tenure::internal::Placement placement,
                          tenure::internal::Ticket&& ticket = {}) noexcept {
  return ticket.Allocate(bytes, placement);
}

inline void* operator new(std::size_t bytes, std::align_val_t alignment,
                          tenure::internal::Placement placement,
                          tenure::internal::Ticket&& ticket = {}) noexcept {
  return ticket.Allocate(bytes, alignment, placement);
}

/// Called only when the constructor throws.
inline void operator delete(void*, std::align_val_t, tenure::internal::Placement,
                            tenure::internal::Ticket&& ticket) noexcept {
  ticket.Abandon();
}
inline void operator delete(void*, tenure::internal::Placement,
                            tenure::internal::Ticket&& ticket) noexcept {
  ticket.Abandon();
}

// Compilers quote the line of a deleted function, so each carries its advice.
// clang-format off
void* operator new[](std::size_t, tenure::internal::Placement) = delete;  // Call MakeArray<T>(n).
// clang-format on

#endif  // TENURE_GC_NEW_HPP_
