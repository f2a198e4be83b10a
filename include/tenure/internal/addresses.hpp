// What the heap knows of an address that the program gives it.

#ifndef TENURE_INTERNAL_ADDRESSES_HPP_
#define TENURE_INTERNAL_ADDRESSES_HPP_

#include "tenure/internal/units.hpp"

namespace tenure::internal {

class PointerBase;
struct TypeInfo;

/// Whether it lies in the arena. This is the quick test to make before `IsInObject`.
bool MayBeInHeap(Word address) noexcept;

/// Whether it lies in the payload of an object that has not been found dead.
bool IsInObject(Word address) noexcept;

/// Whether a `Pointer` or `WeakPointer` that is not null lies there.
bool IsSlot(Word address) noexcept;

/// Keeps the object around this address, if there is one, in place for the rest of its life.
void FixForGood(const volatile void* address) noexcept;

/// Checks that a raw pointer is null or leads into a live object. If that is the whole of an object
/// fresh from `new (p)`, it takes `type`, which may be null, from the Pointer `owner`.
void Adopt(const volatile void* address, const TypeInfo* type, const PointerBase* owner) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ADDRESSES_HPP_
