// `Pointer<T> p = new (p) T(args);`, the classic spelling of `Make`.

#ifndef TENURE_GC_NEW_HPP_
#define TENURE_GC_NEW_HPP_

#include <cstddef>
#include <new>

#include "tenure/internal/anchor.hpp"
#include "tenure/internal/slot.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// Takes the argument of `new (p)` without reading it: it may not be constructed yet.
struct Placement {
  Placement(PointerBase& pointer) noexcept : named(pointer) {}
  Placement(const PointerBase& pointer) noexcept : named(pointer) {}
  const PointerBase& named;
};

/// `operator new` never learns the type. This default argument of it lasts for the full expression,
/// and meanwhile pins the object and stands in for its type. The Pointer that receives the result
/// tells it the real one.
class Ticket : public TypeInfo {
 public:
  Ticket() noexcept : TypeInfo{nullptr, 0, 0, Mobility::kUnclaimed} {}
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket();

  void* Allocate(std::size_t bytes, Placement placement) noexcept;
  void Abandon() noexcept;

  /// A constructor or method may offer `this` as a base of the same size. So the last claim wins,
  /// and once the Pointer that `new` named has made one, only its own count.
  void Claim(const TypeInfo& type, const PointerBase* owner) noexcept {
    if (type.size != size || (named_has_claimed_ && owner != named_)) return;
    claimed_ = &type;
    named_has_claimed_ = owner == named_;
  }

 private:
  Anchor pin_;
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

/// Called only when the constructor throws.
inline void operator delete(void*, tenure::internal::Placement,
                            tenure::internal::Ticket&& ticket) noexcept {
  ticket.Abandon();
}

// Compilers quote the line of a deleted function, so each carries its advice.
// clang-format off
void* operator new[](std::size_t, tenure::internal::Placement) = delete;  // Call MakeArray<T>(n).
void* operator new(std::size_t, std::align_val_t, tenure::internal::Placement) = delete;  // The heap aligns to max_align_t at most.
// clang-format on

#endif  // TENURE_GC_NEW_HPP_
