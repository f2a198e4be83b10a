// Where the program hands the heap an address: `Pointer(T*)`, `Pin`, `Immovable` and `new (p)`.

#include "space.hpp"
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

bool IsOccupied(Granule granule) {
  return Range{heap_state.run_begin, heap_state.cursor}.Contains(granule) || Live().Test(granule);
}

}  // namespace

void Adopt(const volatile void* address, const TypeInfo* type, const PointerBase* owner) noexcept {
  if (address == nullptr) return;
  const auto value = reinterpret_cast<Word>(address);
  const void* const culprit = const_cast<const void*>(address);
  const Granule granule = GranuleOf(value);
  if (granule >= ArenaEnd()) Fail(Fault::kForeignPointer, culprit);
  if (!IsOccupied(granule)) {
    Fail(heap_state.collecting ? Fault::kHeapInDestructor : Fault::kForeignPointer, culprit);
  }

  const Object object = Object::Around(granule);
  const Word offset = value - reinterpret_cast<Word>(object.payload());
  if (offset >= object.payload_bytes()) Fail(Fault::kForeignPointer, culprit);
  if (offset == 0 && type != nullptr && object.type().mobility == Mobility::kUnclaimed) {
    static_cast<Ticket&>(const_cast<TypeInfo&>(object.type())).Claim(*type, owner);
  }
}

void SetPin(Anchor& pin, Word target) noexcept {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt, &pin);
  heap_state.released |= pin.target();
  pin.Set(heap_state.users.pins, target);
}

void FixInPlace(void* address) noexcept {
  const Granule granule = GranuleOf(reinterpret_cast<Word>(address));
  if (granule >= ArenaEnd()) return;
  Object::Around(granule).header() |= Object::kFixed;
}

void* Ticket::Allocate(std::size_t bytes, Placement placement) noexcept {
  size = static_cast<std::uint32_t>(bytes);
  void* const payload = AllocateSlowly(*this, GranulesFor(bytes), IfFull::kFault);
  named_ = &placement.named;
  SetPin(pin_, reinterpret_cast<Word>(payload));
  return payload;
}

void Ticket::Abandon() noexcept {
  internal::Abandon(reinterpret_cast<void*>(pin_.target()));
  SetPin(pin_, 0);
}

Ticket::~Ticket() {
  if (pin_.target() == 0) return;
  // In a default member initialiser, GCC does not call `operator delete` if the constructor throws.
  if (claimed_ == nullptr && IsUnwinding()) {
    Abandon();
    return;
  }
  if (claimed_ == nullptr) Fail(Fault::kUnownedNew, reinterpret_cast<void*>(pin_.target()));
  Object(GranuleOf(pin_.target())).set_type(*claimed_);
  if (claimed_->destroy != nullptr) heap_state.young_destructible = claimed_;
}

}  // namespace tenure::internal
