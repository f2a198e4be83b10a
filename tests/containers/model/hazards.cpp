#include "hazards.hpp"

#include <optional>

#include "tenure/gc.hpp"

namespace model {
namespace {

using tenure::internal::Use;

// A row of objects, each of whose destructors lets go of the next. No Pointer is released, so the
// collection does not repeat, and one dies in each sweep. Under stress, each allocation sweeps.
class Fuse {
 public:
  Fuse(Call& call, Hazards hazards) : call_(call), hazards_(hazards) {
    for (std::size_t i = 0; i != hazards.erase_at; ++i) {
      const auto link = tenure::Make<Link>();
      link->serial = serial_;
      holds_[i].emplace(link.get());
    }
    current_ = this;
  }
  ~Fuse() {
    current_ = nullptr;
    ++serial_;
  }

  static Fuse* current() { return current_; }

  void Light() {
    holds_[0].reset();
    copies_left_ = static_cast<int>(hazards_.throw_at);
  }
  bool ShouldThrow() { return copies_left_-- == 1; }
  bool has_erased() const { return burnt_ != 0 && burnt_ == hazards_.erase_at; }

 private:
  struct Link {
    ~Link() {
      if (serial == serial_ && current_ != nullptr) current_->Burn();
    }
    unsigned serial = 0;
  };

  void Burn() {
    if (++burnt_ != hazards_.erase_at) return holds_[burnt_].reset();
    copies_left_ = 0;  // A destructor must not throw.
    ++erasures;
    call_.Interfere();
  }

  static inline Fuse* current_ = nullptr;
  static inline unsigned serial_ = 1;
  Call& call_;
  Hazards hazards_;
  std::size_t burnt_ = 0;
  int copies_left_ = 0;
  std::optional<Use> holds_[kLongestFuse];
};

struct Thrown {};

}  // namespace

void Disturb(Choices& choices) {
  switch (choices.Below(24)) {
    case 1:
      return tenure::GC::Collect(0);
    case 2:
      return tenure::GC::Collect();
    case 3:
      return MODEL_CHECK(tenure::GC::Verify());
    case 4:
    case 5:
      tenure::GC::Step();
      return;
    default:
      return;
  }
}

Hazards ChooseHazards(Choices& choices, bool may_erase) {
  if (may_erase && choices.OneIn(4))
    return {choices.OneIn(2) ? 1 + choices.Below(kLongestFuse) : 1};
  return {0, choices.OneIn(4) ? 1 + choices.Below(6) : 0};
}

Mishaps Attempt(Call& call, Hazards hazards) {
  Fuse fuse(call, hazards);
#ifdef __cpp_exceptions
  try {
    call.Make();
  } catch (Thrown) {
    ++throws;
    return {fuse.has_erased(), true};
  }
#else
  call.Make();
#endif
  return {fuse.has_erased(), false};
}

void StartHazards() {
  if (Fuse::current() != nullptr) Fuse::current()->Light();
}

void MayThrow() {
  if (Fuse::current() != nullptr && Fuse::current()->ShouldThrow()) {
#ifdef __cpp_exceptions
    throw Thrown();
#endif
  }
}

}  // namespace model
