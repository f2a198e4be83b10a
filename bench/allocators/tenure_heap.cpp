#include "tenure_heap.hpp"

#include <algorithm>

#include "../workload.hpp"
#include "tenure/no_destructor.hpp"

namespace bench {
namespace {

constexpr std::uintptr_t kSpareRam = 0x21000000;  // 16 MiB that the linker does not know of.
constexpr std::uintptr_t kOtherRam = kSpareRam + 8 * 1024 * 1024;

std::size_t object_space = 0;
std::size_t most_live = 0;

std::size_t UsedBytes() { return object_space - tenure::GC::GetFreeBytes(); }

// Stands for the rest of a firmware's data. Its words are random, so a few look like addresses.
void AddOtherRam() {
  auto* const words = reinterpret_cast<U32*>(kOtherRam);
  Random random;
  std::generate_n(words, request.other_ram_bytes / sizeof(U32), [&] { return random.Next(); });
  static const tenure::NoDestructor<tenure::RamRange> range(words, request.other_ram_bytes,
                                                            tenure::RamRange::kHasPointers);
}

}  // namespace

struct Allocator::Filler {
  tenure::Pointer<Filler> next;
  std::uint32_t words[4];
};

Allocator::Allocator(std::size_t /*largest_object*/) {
  OpenHeap(reinterpret_cast<void*>(kSpareRam), request.ram_bytes - request.static_bytes,
           {request.nursery_bytes, 0});
  if (request.other_ram_bytes != 0) AddOtherRam();
  object_space = tenure::GC::GetFreeBytes();
  Report("object_space", object_space);
  if (request.filler_bytes == 0) return;

  constexpr std::size_t kLists = 16;
  constexpr std::size_t kBytesWithHeader = sizeof(Filler) + 4;
  filler_ = tenure::MakeArray<tenure::Pointer<Filler>>(kLists);
  for (std::size_t i = 0; i < request.filler_bytes / kBytesWithHeader; ++i) {
    const auto added = tenure::Make<Filler>();
    added->next = filler_[i % kLists];
    filler_[i % kLists] = added;
  }
}

Allocator::~Allocator() {
  const tenure::HeapStats stats = tenure::GC::GetStats();
  Report("collections", stats.generations[0].collections);
  Report("full_collections", stats.generations[1].collections);
  Report("overruns", stats.overruns);
  Report("searched", stats.searched_bytes);
  Report("live", most_live);
}

void TakeCensus() {
  tenure::GC::Collect();
  most_live = std::max(most_live, UsedBytes());
}

bool MayBeAtNewPeak() {
  if (UsedBytes() <= most_live + most_live / 50 + 64) return false;
  tenure::GC::Collect(0);
  return UsedBytes() > most_live;
}

}  // namespace bench

void tenure::OnFault(Fault fault, const void* /*address*/) {
  if (fault == Fault::kOutOfMemory) bench::OutOfMemory();
  if (fault == Fault::kBadHeapOptions) {
    bench::Report("refused", 1);
    board::Exit(0);
  }
  board::Print(Describe(fault), "\n");
  board::Exit(1);
}
