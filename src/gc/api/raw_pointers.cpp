// Where the program hands the heap an address: `Pointer(T*)`, `Immovable` and `new (p)`.

#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../trace/copier.hpp"
#include "../trace/sweeper.hpp"
#include "tenure/gc/new.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/internal/allocate.hpp"

// std::uncaught_exceptions. Being weak, it adds no exception support to a program that has none.
extern "C" [[gnu::weak]] int _ZSt19uncaught_exceptionsv() noexcept;

namespace tenure::internal {
namespace {

bool IsUnwinding() {
  return &_ZSt19uncaught_exceptionsv != nullptr && _ZSt19uncaught_exceptionsv() != 0;
}

// The header of the live object whose payload has this address, or null.
AnyWord* FindObject(Word address) {
  const Granule at = arena.GranuleOf(address);
  if (!space.IsOccupied(at) || sweeper.IsDead(at)) return nullptr;
  const Granule start = Object::StartOf(at);
  if (start == kNowhere) return nullptr;
  const Object object(start);
  if (object.Has(Object::kDoomed) && collector.dying().empty()) return nullptr;
  if (object.Has(Object::kDestroyed) || object.type().role == Role::kHold) return nullptr;
  return address - AddressOf(object.payload()) < object.payload_bytes() ? &object.header()
                                                                        : nullptr;
}

}  // namespace

bool MayBeInHeap(Word address) noexcept { return address - arena.base() < arena.bytes(); }

bool IsInObject(Word address) noexcept { return FindObject(address) != nullptr; }

bool IsInDyingObject(const void* handle) noexcept {
  return collector.dying().Contains(arena.GranuleOf(AddressOf(handle)));
}

bool IsSlot(Word address) noexcept { return Barrier::IsRegistered(address); }

void Adopt(const volatile void* address, const TypeInfo* type, const PointerBase* owner) noexcept {
  if (address == nullptr) return;
  AnyWord* const header = FindObject(AddressOf(address));
  if (header == nullptr) {
    const Granule at = arena.GranuleOf(AddressOf(address));
    const bool revives = IsInDestructor() && at < arena.end() && !arena.marks().Test(at);
    Fail(revives ? Fault::kHeapInDestructor : Fault::kForeignPointer,
         const_cast<const void*>(address));
  }
  const Object object(header);
  if (address == object.payload() && type != nullptr &&
      object.type().mobility == Mobility::kUnclaimed) {
    static_cast<Ticket&>(const_cast<TypeInfo&>(object.type())).Claim(*type, owner);
  }
}

void FixInPlace(void* address) noexcept {
  const Granule at = arena.GranuleOf(AddressOf(address));
  if (at >= arena.end()) return;
  const Object object = Object::Around(at);
  if (object.type().mobility != Mobility::kRelocatable) object.header() |= Object::kFixed;
}

void FixForGood(const volatile void* address) noexcept {
  const Granule at = arena.GranuleOf(AddressOf(address));
  if (at >= arena.end()) return;
  const Object object(Object::StartOf(at));
  if (object.Has(Object::kFixed)) return;
  object.header() |= Object::kFixed;
  copier.NoteSettled();
}

void* Ticket::Keep(void* payload, Placement placement) noexcept {
  named_ = &placement.named;
  if (payload == nullptr) return nullptr;
  use_.~Use();  // A real-time heap's marker may have passed this node, but it will meet a new one.
  ::new (&use_) Use(Use::HalfBuilt(payload));
  return payload;
}

void* Ticket::Allocate(std::size_t bytes, Placement placement) noexcept {
  size = static_cast<std::uint32_t>(bytes);
  return Keep(AllocateSlowly(*this, GranulesFor(bytes), IfFull::kFault), placement);
}

// Only an immovable type can be aligned, so the ticket is one for the length of that call.
void* Ticket::Allocate(std::size_t bytes, std::align_val_t alignment,
                       Placement placement) noexcept {
  size = static_cast<std::uint32_t>(bytes);
  mobility = Mobility::kImmovable;
  void* const payload = AllocateAligned(*this, GranulesFor(bytes),
                                        static_cast<std::size_t>(alignment), IfFull::kFault);
  mobility = Mobility::kUnclaimed;
  return Keep(payload, placement);
}

void Ticket::Abandon() noexcept {
  internal::Abandon(payload());
  use_.Clear();
}

Ticket::~Ticket() {
  if (use_.address() == 0) return;
  // In a default member initialiser, GCC does not call `operator delete` if the constructor throws.
  if (claimed_ == nullptr && IsUnwinding()) {
    Abandon();
    return;
  }
  if (claimed_ == nullptr) Fail(Fault::kUnownedNew, payload());
  Object(static_cast<AnyWord*>(payload()) - 1).set_type(*claimed_);
  fast_path.young_destructible |= reinterpret_cast<Word>(claimed_->destroy);
}

}  // namespace tenure::internal
