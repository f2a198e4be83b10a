// What the heap's tests share.
//
//     HEAP_TEST(Suite, Name) { ... }
//
// runs its body on a fresh heap twice, the second time in stress mode. Afterwards the heap must be
// sound, and its end must leave no Counted object behind.

#ifndef TENURE_TESTS_GC_FIXTURE_HPP_
#define TENURE_TESTS_GC_FIXTURE_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/gc.hpp"
#include "test.hpp"

#define HEAP_TEST(suite, name)                                                   \
  void suite##_##name##_Body();                                                  \
  TEST(suite, name) { gc_test::RunOnHeap(suite##_##name##_Body, false); }        \
  TEST(suite##Stress, name) { gc_test::RunOnHeap(suite##_##name##_Body, true); } \
  void suite##_##name##_Body()

/// The same for a body that must raise `fault`, without stress.
#define HEAP_FAULT_TEST(suite, name, fault)                                            \
  void suite##_##name##_Body();                                                        \
  FAULT_TEST(suite, name, fault) { gc_test::RunOnHeap(suite##_##name##_Body, false); } \
  void suite##_##name##_Body()

namespace gc_test {

using namespace tenure;

/// Sizes are multiples of this, so that a host's heap holds as many objects as a Cortex-M's.
inline constexpr std::size_t kKiB = 256 * sizeof(void*);
inline constexpr std::size_t kHeapBytes = 16 * kKiB;

void RunOnHeap(void (*body)(), bool stress);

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

/// Runs every kind of collection, so that whatever can move does.
void Shake();

/// Counts the objects that a full collection leaves.
std::size_t Survivors();

/// Overwrites what finished calls left on the stack, since such a word keeps an object in place.
void ScrubStack();

/// Runs a step in a frame of its own and scrubs that, so that it leaves no address behind.
template <typename Step>
[[gnu::noinline]] void InOwnFrame(Step step) {
  void (*volatile const call)(Step&) = [](Step& what) { what(); };
  call(step);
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
