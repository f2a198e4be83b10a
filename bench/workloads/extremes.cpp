// The worst cases behind the pauses of docs/performance.md, and the formula of docs/sizing.md.
// They are for Tenure alone.

#include <array>
#include <cstdint>

#include "../allocators/tenure_heap.hpp"
#include "../workload.hpp"
#include "tenure/no_destructor.hpp"

namespace bench {

using tenure::GC;
using tenure::Pointer;

/// The smallest object that has a Pointer: 8 bytes with its header.
struct Cell {
  Pointer<Cell> next;
};

inline Pointer<Cell> MakeChain(U32 cells) {
  Pointer<Cell> chain;
  while (cells-- != 0) chain = tenure::Make<Cell>(std::move(chain));
  return chain;
}

/// Tells whether a collection has moved the young objects, by one that nothing else refers to.
class Witness {
 public:
  bool HasMoved() const { return Disguised() != address_; }

 private:
  [[gnu::noinline]] std::uintptr_t Disguised() const {
    return ~reinterpret_cast<std::uintptr_t>(cell_.get());
  }

  Pointer<Cell> cell_ = tenure::Make<Cell>();
  volatile std::uintptr_t address_ = Disguised();
};

// Reports whether exactly one collection has run since `before`, and was a young one.
inline void ReportKind(const tenure::HeapStats& before, const Witness& witness) {
  const tenure::HeapStats now = GC::GetStats();
  const bool was_young = now.generations[0].collections == before.generations[0].collections + 1 &&
                         now.generations[1].collections == before.generations[1].collections;
  Report("was_young", was_young ? 1 : 0);
  Report("copied", witness.HasMoved() ? 1 : 0);
}

// Makes `ballast` cells, and then garbage until a young collection comes. Every slot of the dirty
// blocks, every root and every Pin refers to one of the cells.
template <typename Handle, bool kSurvive>
Outcome Young() {
  StopCounting();
  constexpr U32 kSlotsPerBlock = 64;
  static tenure::NoDestructor<std::array<Handle, 1000>> roots;
  static tenure::NoDestructor<std::array<tenure::Pin<Cell>, 300>> pins;
  const auto old = tenure::MakeArray<Handle>(request.dirty_blocks * kSlotsPerBlock);
  GC::Collect();

  const tenure::HeapStats before = GC::GetStats();
  const Witness witness;
  Pointer<Cell> chain = MakeChain(request.ballast);
  Pointer<Cell> cell = chain;
  const auto another = [&] { return cell = cell && cell->next ? cell->next : chain; };
  for (Handle& slot : old) slot = another();
  for (U32 i = 0; i < request.roots; ++i) (*roots)[i] = another();
  for (U32 i = 0; i < request.pins; ++i) (*pins)[i] = tenure::Pin(another());
  if (!kSurvive) chain = cell = nullptr;

  const tenure::WeakPointer<Cell> garbage = tenure::Make<Cell>();
  StartCounting();
  while (!garbage.expired()) tenure::Make<Cell>();
  StopCounting();
  ReportKind(before, witness);
  return {1, 0};
}

// Counts one young collection that copies `ballast` cells. Every word of the extra stack points to
// one of them.
inline Outcome Copy() {
  StopCounting();
  GC::Collect();
  const tenure::HeapStats before = GC::GetStats();
  const Witness witness;
  const Pointer<Cell> chain = MakeChain(request.ballast);
  auto* const words = static_cast<Cell* volatile*>(__builtin_alloca(4 * request.stack_words + 4));
  for (U32 i = 0; i < request.stack_words; ++i) {
    words[i] = i == 0 ? chain.get() : words[i - 1]->next.get();
  }
  StartCounting();
  GC::Collect(0);
  StopCounting();
  ReportKind(before, witness);
  return {1, 0};
}

/// Each call of `Descend` keeps its object in use, and so in place, while the next is made.
struct Level {
  Pointer<Cell> kept;

  void Descend(U32 levels, U32 cells) {
    kept = MakeChain(cells);
    // Garbage that is still live when the next object is placed, and so leaves a gap before it.
    auto spacer = tenure::MakeArray<std::uint8_t>(levels == 0 ? request.largest_bytes
                                                              : request.largest_bytes - 64);
    if (levels == 0) return;
    const auto next = tenure::Make<Level>();
    if (request.census_every != 0) GC::Collect();
    spacer = nullptr;
    next->Descend(levels - 1, cells);
  }
};

// Asks for `largest_bytes` while `pins` nested objects are in use, with `ballast` cells live.
inline Outcome Nested() {
  tenure::Make<Level>()->Descend(request.pins - 1, request.ballast / request.pins);
  return {1, 0};
}

struct Fixed : tenure::Immovable {
  Pointer<Fixed> next;
};

// Takes every kind of collection through every phase. It allocates only from this frame.
[[gnu::noinline]] inline void AllocateOnPaintedStack() {
  constexpr U32 kPaint = 0xA5A5A5A5;
  constexpr U32 kWords = 512;
  volatile U32* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top) : : "memory");
  for (U32 i = 1; i <= kWords; ++i) *(top - i) = kPaint;

  const auto cells = tenure::MakeArray<Pointer<Cell>>(256);
  Pointer<std::uint8_t[]> buffer;
  Pointer<Fixed> fixed;
  tenure::WeakPointer<Cell> weak;
  tenure::Pin<Cell> pin;
  Random random;
  for (U32 i = 0; i < 20000; ++i) {
    const U32 choice = random.Next();
    Pointer<Cell>& cell = cells[choice % 256];
    cell = tenure::Make<Cell>();
    cell->next = tenure::Make<Cell>();
    if (i % 7 == 0) weak = cell;
    if (i % 97 == 0) pin = tenure::Pin(cell);
    if (i % 101 == 0) fixed = tenure::Make<Fixed>();
    if (i % 53 == 0) buffer = tenure::MakeArrayForOverwrite<std::uint8_t>((choice >> 8) % 8192);
    if (i % 5000 == 0) GC::Collect();
  }

  U32 used = kWords;
  while (*(top - used) == kPaint) --used;
  Report("stack", 4 * used);
}

inline Outcome Stack() {
  AllocateOnPaintedStack();
  return {1, 0};
}

// Checks the meter: it must count two instructions for each of the `ballast` turns.
inline Outcome Calibration() {
  U32 turns = request.ballast;
  asm volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
  return {1, 0};
}

inline constexpr Workload kWorkloads[] = {{Young<Pointer<Cell>, true>, 0},
                                          {Young<tenure::WeakPointer<Cell>, true>, 0},
                                          {Young<tenure::WeakPointer<Cell>, false>, 0},
                                          {Copy, 0},
                                          {Nested, 0},
                                          {Stack, 0},
                                          {Calibration, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
