#ifndef TENURE_SRC_GC_COLLECTOR_HPP_
#define TENURE_SRC_GC_COLLECTOR_HPP_

#include "../port/stack.hpp"
#include "arena.hpp"

namespace tenure::internal {

enum class Scope : bool { kYoung, kFull };
enum class Moves : bool { kNever, kMaybe };
enum class Collecting : bool { kForbidden, kAllowed };

/// What differs between the kinds of heap. Only the constructor of a kind refers to its table, so a
/// program links one kind. Each of these is called while no run is open.
struct Mode {
  /// Occupies `size` granules, or gives `kNowhere`. It may open a run.
  Granule (*take)(std::size_t size, Moves moves, Collecting collecting);

  /// Frees some of what `take` has just given for an object that never moves.
  void (*give_back)(Granule begin, Granule end);

  /// Collects at once, and leaves every survivor old.
  void (*collect)(Scope scope);

  /// Finds the free memory afresh, after every object has become old and some have moved.
  void (*renew)();

  /// Destroys every object, as the heap ends. None is marked, and no root is left.
  void (*end)();

  /// `GC::Step`, or null for a heap that has no steps.
  bool (*step)();
};

/// What every kind of heap knows about the call that it is serving.
class Collector {
 public:
  TENURE_INLINE const Mode& mode() const { return *mode_; }
  void set_mode(const Mode& mode) { mode_ = &mode; }

  /// Faults unless the caller may allocate and collect.
  void CheckCaller() const;

  /// The same, and closes the run. `stack` is from `port::CallWithRegistersOnStack`.
  void Admit(const Word* stack);

  /// Where the program's frames and registers begin. The collector's own lie below, so what is left
  /// in them holds no object.
  TENURE_INLINE const Word* stack() const { return stack_; }

  /// These bracket the work during which the program's destructors, or `OnLowMemory`, may run.
  void BeginWork() { is_working_ = true; }
  void EndWork();
  TENURE_INLINE bool is_working() const { return is_working_; }

  void Count(Scope scope) { ++counts_[static_cast<std::size_t>(scope)]; }
  std::size_t count(Scope scope) const { return counts_[static_cast<std::size_t>(scope)]; }

  void CountOverrun() { ++overruns_; }
  std::size_t overruns() const { return overruns_; }

 private:
  const Mode* mode_ = nullptr;
  const Word* stack_ = nullptr;
  bool is_working_ = false;
  std::size_t counts_[2] = {}, overruns_ = 0;
};

inline Collector collector;

TENURE_INLINE bool IsInDestructor() { return collector.is_working(); }

/// Sets up what every kind of heap has. Faults unless one may begin now, with these options.
void OpenHeap(Storage storage, std::size_t nursery_bytes, std::size_t root_bytes, const Mode& mode);

/// For a region of any alignment.
TENURE_INLINE Storage StorageOf(void* region, std::size_t bytes) {
  const Word begin = (AddressOf(region) + kWordBytes - 1) & (0 - kWordBytes);
  return {begin, begin, AddressOf(region) + bytes};
}

/// Makes the next allocation check who is calling. There need be no heap.
void SuspendAllocation();

/// Nulls the roots in [begin, end), and drops its anchors, uses and scopes. Their destructors may
/// still run. There need be no heap, but a `Heap` in the range is `kBadHeapOptions`.
void ForgetStack(Word begin, Word end);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_COLLECTOR_HPP_
