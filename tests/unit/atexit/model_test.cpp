// The registry against a plain list, over seeded random programs. Handlers register and finalize,
// and so do simulated interrupts, which strike between any two of the library's critical sections.

#include <cstddef>
#include <cstdint>

#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "test.hpp"

namespace {

constexpr std::size_t kCapacity = 12;
constexpr int kMaxDepth = 4;
constexpr std::uint32_t kSeeds = sizeof(void*) == 8 ? 400 : 20;  // An emulated core does fewer.

const char kModules[3] = {};

class Model {
 public:
  struct Entry {
    std::uintptr_t id;
    const void* module;
  };

  bool Add(Entry entry) {
    if (stats_.used == kCapacity) {
      ++stats_.refused;
      return false;
    }
    entries_[stats_.used++] = entry;
    if (stats_.used > stats_.peak) stats_.peak = stats_.used;
    return true;
  }

  // Removes the module's newest entry and gives its id, or zero if it has none.
  std::uintptr_t Take(const void* module) {
    for (std::size_t i = stats_.used; i-- > 0;) {
      const Entry entry = entries_[i];
      if (module != nullptr && entry.module != module) continue;
      for (--stats_.used; i < stats_.used; ++i) entries_[i] = entries_[i + 1];
      return entry.id;
    }
    return 0;
  }

  const tenure::AtexitStats& stats() const { return stats_; }

 private:
  Entry entries_[kCapacity] = {};
  tenure::AtexitStats stats_ = {kCapacity, 0, 0, 0};
};

// Makes each call on the library and then on the model. Every check names the seed.
class Program {
 public:
  static inline Program* running = nullptr;

  void Run(std::uint32_t seed) {
    seed_ = seed;
    random_ = test::Random(seed * 2654435761U);
    running = this;
    for (int i = 0; i < 200; ++i) Step();
    depth_ = kMaxDepth;  // So that nothing more is registered.
    Finalize(nullptr);
    depth_ = 0;
    running = nullptr;
  }

  void Enter() {
    Check(!locked_);
    if (random_.Below(24) == 0) {
      ++interrupts_;
      Step();
    }
    locked_ = true;
    faults_when_locked_ = full_.count();
  }

  void Exit(bool own_state) {
    Check(locked_ && own_state && full_.count() == faults_when_locked_);
    locked_ = false;
  }

  void Handle(std::uintptr_t id) {
    Check(!locked_ && model_.Take(finalizing_) == id);
    while (random_.Below(4) == 0) Step();
  }

  std::uint32_t failed_seed() const { return failed_seed_; }
  int interrupts() const { return interrupts_; }
  int refusals() const { return full_.count(); }

 private:
  void Check(bool holds) {
    if (!holds && failed_seed_ == 0) failed_seed_ = seed_;
  }

  void Step() {
    if (depth_ == kMaxDepth || failed_seed_ != 0) return;
    ++depth_;
    const std::uint32_t choice = random_.Below(32);
    const void* module = &kModules[random_.Below(sizeof kModules)];
    if (choice == 0) {
      Finalize(nullptr);
    } else if (choice < 7) {
      Finalize(module);
    } else {
      Register(choice < 9 ? nullptr : module);
    }
    CompareStats();
    --depth_;
  }

  void Register(const void* module) {
    const std::uintptr_t id = ++last_id_;
    const int result = tenure::RegisterAtexit(
        [](void* argument) { running->Handle(reinterpret_cast<std::uintptr_t>(argument)); },
        reinterpret_cast<void*>(id), module);
    Check(model_.Add({id, module}) == (result == 0));
  }

  void Finalize(const void* module) {
    const void* outer = finalizing_;
    finalizing_ = module;
    tenure::Finalize(module);
    finalizing_ = outer;
    Check(model_.Take(module) == 0);
  }

  void CompareStats() {
    const tenure::AtexitStats stats = tenure::GetAtexitStats();
    const tenure::AtexitStats& expected = model_.stats();
    Check(stats.capacity == expected.capacity && stats.used == expected.used &&
          stats.peak == expected.peak && stats.refused == expected.refused &&
          stats.refused == static_cast<std::size_t>(full_.count()));
  }

  Model model_;
  test::ToleratedFault full_{tenure::Fault::kAtexitPoolFull};
  test::Random random_{1};
  const void* finalizing_ = nullptr;
  std::uintptr_t last_id_ = 0;
  std::uint32_t seed_ = 0;
  std::uint32_t failed_seed_ = 0;
  int depth_ = 0;
  int interrupts_ = 0;
  int faults_when_locked_ = 0;
  bool locked_ = false;
};

TEST(Model, RandomProgramsAgree) {
  tenure::Finalize();  // What start files registered.
  Program program;
  for (std::uint32_t seed = 1; seed <= kSeeds; ++seed) program.Run(seed);
  EXPECT_EQ(program.failed_seed(), 0U);
  EXPECT_GT(program.interrupts(), 500);
  EXPECT_GT(program.refusals(), 100);
}

std::uint32_t last_state = 0;

}  // namespace

TENURE_ATEXIT_POOL(kCapacity);

std::uint32_t tenure::EnterCritical() {
  if (Program::running != nullptr) Program::running->Enter();
  return ++last_state;
}

void tenure::ExitCritical(std::uint32_t state) {
  if (Program::running != nullptr) Program::running->Exit(state == last_state);
}
