// Arrays for DMA and caches.

#ifndef TENURE_GC_ALIGNED_HPP_
#define TENURE_GC_ALIGNED_HPP_

#include <cstddef>
#include <type_traits>

#include "tenure/gc/make.hpp"

namespace tenure {
namespace internal {

/// The payload is a capacity, which counts the padding to the end of the last line, and then an
/// ordinary array's length and elements. The `Pointer` refers to that inner array.
template <typename T>
struct AlignedLayout {
  using Inner = ArrayLayout<T>;
  static constexpr std::size_t kInner = Inner::kOffset;

  static void Destroy(void* payload, std::size_t begin, std::size_t end) noexcept {
    const Word inner = reinterpret_cast<Word>(payload) + kInner;
    if (end > Inner::Length(inner)) end = Inner::Length(inner);
    if (begin < end) DestroyEach(Inner::Elements(inner) + begin, end - begin);
  }

  static constexpr TypeInfo Describe() {
    TypeInfo type = DescribeBuffer<T>(2 * kInner, nullptr);
    if constexpr (kNeedsDestroying<T>) type = DescribeBuffer<T>(2 * kInner, Destroy);
    type.mobility = Mobility::kOwnLines;
    return type;
  }
};

template <typename T>
inline constexpr TypeInfo kAlignedTypeInfo = AlignedLayout<T>::Describe();

template <typename T>
Pointer<T[]> NewAlignedArray(IfFull if_full, std::size_t count, std::size_t alignment) {
  using Element = std::remove_cv_t<T>;
  using Layout = AlignedLayout<Element>;
  constexpr const TypeInfo& kType = kAlignedTypeInfo<Element>;
  CheckCollectable<Element>();
  if (alignment == 0 || (alignment & (alignment - 1)) != 0) Fail(Fault::kBadHeapOptions);
  if (alignment < alignof(T)) alignment = alignof(T);
  if (alignment > kTooManyBytes) alignment = kTooManyBytes;

  const std::size_t padded = (BytesOf<T>(count) + alignment - 1) & (0 - alignment);
  const std::size_t capacity = (padded + sizeof(T) - 1) / sizeof(T);
  const std::size_t granules = GranulesFor(kType.elements_offset + capacity * sizeof(T));
  void* const payload = AllocateAligned(kType, granules, alignment, if_full);
  if (payload == nullptr) return nullptr;
  ::new (payload) std::size_t(capacity);
  void* const inner = ::new (static_cast<char*>(payload) + Layout::kInner) std::size_t(count);
  ConstructElements<Elements::kValueInitialised>(
      payload, Layout::Inner::Elements(reinterpret_cast<Word>(inner)), count);
  return Access::Wrap<Pointer<T[]>>(inner);
}

}  // namespace internal

/// As `MakeArray`, but the elements start on a multiple of `alignment`, share no line of that size
/// with anything else, and never move. An `alignment` that is no power of two is `kBadHeapOptions`.
template <typename T>
Pointer<T[]> MakeAlignedArray(std::size_t count, std::size_t alignment) {
  return internal::NewAlignedArray<T>(internal::IfFull::kFault, count, alignment);
}

/// As `MakeAlignedArray`, but gives null without a fault if there is no room.
template <typename T>
Pointer<T[]> TryMakeAlignedArray(std::size_t count, std::size_t alignment) {
  return internal::NewAlignedArray<T>(internal::IfFull::kGiveNull, count, alignment);
}

}  // namespace tenure

#endif  // TENURE_GC_ALIGNED_HPP_
