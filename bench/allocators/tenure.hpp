#include <cstdint>

#include "../harness.hpp"
#include "tenure/gc.hpp"

namespace bench {

void ReportPauses();

// What `Heap` does, but with a size that is not known until the image runs.
struct Allocator {
  explicit Allocator(std::size_t /*largest_object*/) {
    alignas(8) static char ram[65536];
    constexpr std::size_t kStaticBytes = sizeof(tenure::internal::HeapState) + 4 * sizeof(void*);
    tenure::internal::CreateHeap(ram, request.ram_bytes - kStaticBytes, request.nursery_bytes, 0);
    Report("object_space", tenure::GC::GetStats().free_bytes);
  }
  ~Allocator() { ReportPauses(); }
};

template <typename T>
using Handle = tenure::Pointer<T>;
using Buffer = tenure::Pointer<std::uint8_t[]>;

using tenure::Make;
[[gnu::always_inline]] inline Buffer MakeBuffer(std::size_t n) {
  return tenure::MakeArrayForOverwrite<std::uint8_t>(n);
}
inline Buffer TryMakeBuffer(std::size_t n) { return tenure::TryMakeArray<std::uint8_t>(n); }

/// A raw pointer would do in a local, but this is what a program would write.
template <typename T>
const Handle<T>& Borrow(const Handle<T>& handle) {
  return handle;
}

}  // namespace bench
