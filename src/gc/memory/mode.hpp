#ifndef TENURE_SRC_GC_MEMORY_MODE_HPP_
#define TENURE_SRC_GC_MEMORY_MODE_HPP_

#include "budget.hpp"
#include "space.hpp"

namespace tenure::internal {

struct TypeInfo;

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

  /// Answers `RootSupply::wants_collection`: garbage may own roots, or keep their table from
  /// growing.
  void (*find_roots)();

  /// Finds the free memory afresh, after every object has become old and some have moved.
  void (*renew)();

  /// Destroys every object as the heap ends, by `DestroyEverything`, and resets its parts.
  void (*end)();

  /// `GC::Step`, or null for a heap that has no steps.
  bool (*step)();
};

/// What every kind of heap knows about the call that it is serving.
class Collector {
 public:
  TENURE_INLINE const Mode& mode() const { return *mode_; }
  void set_mode(const Mode& mode) { mode_ = &mode; }

  /// Whether a heap exists, and whether it is of the kind that collects in steps.
  TENURE_INLINE bool has_mode() const { return mode_ != nullptr; }
  TENURE_INLINE bool is_real_time() const { return mode_->step != nullptr; }

  /// Where the program's frames and registers begin. The collector's own lie below, so what is left
  /// in them holds no object.
  TENURE_INLINE const Word* stack() const { return stack_; }
  void set_stack(const Word* stack) { stack_ = stack; }

  /// These bracket the work during which the program's destructors, or `OnLowMemory`, may run.
  void BeginWork() { is_working_ = true; }
  void EndWork() {
    is_working_ = false;
    space.CloseRun();
  }
  TENURE_INLINE bool is_working() const { return is_working_; }

  /// The object whose destructor is running, if any. Unlike `OnLowMemory`, that may allocate.
  TENURE_INLINE const Range& dying() const { return dying_; }
  void set_dying(const Range& object) { dying_ = object; }

  /// Occupies `size` granules for that destructor, or gives `kNowhere`.
  using Taker = Granule (*)(const TypeInfo& type, std::size_t size);
  Taker take_for_destructor() const { return take_for_destructor_; }
  void set_take_for_destructor(Taker take) { take_for_destructor_ = take; }

  /// What to call before the heap's end destroys every object, if anything.
  using Hook = void (*)();
  Hook before_end() const { return before_end_; }
  void set_before_end(Hook hook) { before_end_ = hook; }

  void Count(Scope scope) { ++counts_[static_cast<std::size_t>(scope)]; }
  std::size_t count(Scope scope) const { return counts_[static_cast<std::size_t>(scope)]; }

  void CountOverrun() { ++overruns_; }
  std::size_t overruns() const { return overruns_; }

 private:
  const Mode* mode_ = nullptr;
  const Word* stack_ = nullptr;
  Hook before_end_ = nullptr;
  Range dying_{};
  Taker take_for_destructor_ = nullptr;
  bool is_working_ = false;
  std::size_t counts_[2] = {}, overruns_ = 0;
};

inline Collector collector;

TENURE_INLINE bool IsInDestructor() { return collector.is_working(); }

/// For rare work that cannot be divided, and whose cost is known only afterwards.
inline void SpendOrOverrun(Budget& budget, Cost cost) {
  budget.Spend(cost);
  if (cost > cost::kOverdraft && !budget.Allows(0)) collector.CountOverrun();
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_MODE_HPP_
