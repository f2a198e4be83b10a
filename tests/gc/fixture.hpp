// What the heap's tests share.
//
//     HEAP_TEST(Suite, Name) { ... }
//
// runs its body on a fresh heap of each kind, with and without stress mode. Afterwards the heap
// must be sound, and its end must leave no Counted object behind.

#ifndef TENURE_TESTS_GC_FIXTURE_HPP_
#define TENURE_TESTS_GC_FIXTURE_HPP_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "heap_kind.hpp"
#include "tenure/gc.hpp"
#include "test.hpp"

#define HEAP_TEST(suite, name) HEAP_CASES_(suite, name, kEveryKind, kFreshAndStressed, {})

/// The same for a body that must raise `fault`, without stress.
#define HEAP_FAULT_TEST(suite, name, fault) HEAP_CASES_(suite, name, kEveryKind, kFresh, fault)

/// For what only the default heap promises, such as a nursery whose survivors move.
#define DEFAULT_HEAP_TEST(suite, name) HEAP_CASES_(suite, name, kDefault, kFreshAndStressed, {})

/// These run once for each kind, and their bodies call `NewHeap`.
#define OWN_HEAP_TEST(suite, name) HEAP_CASES_(suite, name, kEveryKind, kNone, {})
#define OWN_HEAP_FAULT_TEST(suite, name, fault) HEAP_CASES_(suite, name, kEveryKind, kNone, fault)

#define HEAP_CASES_(suite, name, kinds, heap, fault)                                             \
  void suite##_##name##_Body();                                                                  \
  gc_test::HeapCases suite##_##name##_cases(#suite, #name, suite##_##name##_Body,                \
                                            gc_test::HeapCases::kinds, gc_test::HeapCases::heap, \
                                            fault);                                              \
  void suite##_##name##_Body()

namespace gc_test {

using namespace tenure;

/// Sizes are multiples of this, so that a host's heap holds as many objects as a Cortex-M's.
inline constexpr std::size_t kKiB = 256 * sizeof(void*);
inline constexpr std::size_t kHeapBytes = 16 * kKiB;

/// The kind of heap that the running test is on.
inline HeapKind current_kind = HeapKind::kDefault;

template <std::size_t Bytes = kHeapBytes>
Heap<Bytes> NewHeap(HeapOptions options = {}) {
  return NewHeapOfKind<Bytes>(current_kind, options);
}

void RunOnHeap(void (*body)(), bool stress);

/// Registers the variants of one body. Use it through the macros above.
class HeapCases {
 public:
  enum Kinds { kDefault, kEveryKind };
  enum Given { kNone, kFresh, kFreshAndStressed };

  HeapCases(const char* suite, const char* name, void (*body)(), Kinds kinds, Given given,
            Fault fault);

 private:
  struct Variant : test::Case {
    using Case::Case;
    void (*body)() = nullptr;
    HeapKind kind = HeapKind::kDefault;
    Given given = kNone;
  };
  static void Run(const test::Case& self);

  std::optional<Variant> variants_[2 * std::size(kHeapKinds)];
};

/// Counts its instances, and ends the run if one is destroyed twice or after being overwritten.
class Counted {
 public:
  Counted();
  Counted(const Counted& /*other*/) : Counted() {}
  Counted& operator=(const Counted&) = default;
  ~Counted();

  static inline int alive = 0;

 private:
  std::uint32_t seal_;
};

struct Node : Counted {
  explicit Node(int initial = 0, Pointer<Node> rest = nullptr);

  Pointer<Node> next;
  int value;
};

/// A list of the values `length` down to 1, and whether one still is.
Pointer<Node> MakeChain(int length);
bool IsChain(const Pointer<Node>& head, int length);

/// Allocates and drops an object, and gives `value`. The optimiser cannot see what that is.
int Allocating(int value);

/// Allocates garbage until the heap has collected by itself, twice.
void Churn();

/// Calls `GC::Step` until it gives false, and counts the calls.
int FinishSteps();

/// Runs every kind of collection, so that whatever can move does.
void Shake();

/// Counts the objects that a full collection leaves.
std::size_t Survivors();

/// Overwrites what finished calls left on the stack, since such a word keeps an object in place.
void ScrubStack();

template <typename Step>
[[gnu::noinline]] void CallOpaquely(Step& step) {
  void (*volatile const call)(Step&) = [](Step& what) { what(); };
  call(step);
}

/// Runs a step in a frame of its own, so that it leaves no address behind. The stack is scrubbed
/// beforehand too, because a frame has padding that keeps whatever an earlier call left there.
template <typename Step>
[[gnu::always_inline]] inline void InOwnFrame(Step step) {
  ScrubStack();
  CallOpaquely(step);
  ScrubStack();
}

/// An address in a form that the stack scan does not recognise.
enum class Place : std::uintptr_t {};

template <typename Handle>
[[gnu::noinline]] Place PlaceOf(const Handle& handle) {
  const volatile std::uintptr_t hidden = ~reinterpret_cast<std::uintptr_t>(handle.get());
  return Place{hidden};
}

/// Makes a batch of objects between others, drops those, and collects. Gives how many moved.
/// Stale words may hold a few, so a type that can move gives at least `kMost`.
inline constexpr int kBatch = 24;
inline constexpr int kMost = kBatch / 2;
int CountMoves(Pointer<void> (*make)());

template <typename T>
int CountMoves() {
  return CountMoves([]() -> Pointer<void> { return Make<T>(); });
}

}  // namespace gc_test

#endif  // TENURE_TESTS_GC_FIXTURE_HPP_
