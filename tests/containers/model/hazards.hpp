// What can go wrong in the middle of a call: a destructor erases, or an element's copy throws.

#ifndef TENURE_TESTS_CONTAINERS_MODEL_HAZARDS_HPP_
#define TENURE_TESTS_CONTAINERS_MODEL_HAZARDS_HPP_

#include "model.hpp"

namespace model {

/// One call, and the erasure that a destructor may make during it.
class Call {
 public:
  virtual void Make() = 0;
  virtual void Interfere() = 0;

 protected:
  ~Call() = default;
};

inline constexpr std::size_t kLongestFuse = 8;

struct Hazards {
  std::size_t erase_at = 0;  // Which sweep of the call runs `Interfere`, from 1, or none.
  std::size_t throw_at = 0;  // Which `MayThrow` of the call throws, from 1, or none.
};

struct Mishaps {
  bool erased = false;
  bool threw = false;
};

Hazards ChooseHazards(Choices& choices, bool may_erase);

Mishaps Attempt(Call& call, Hazards hazards);

/// `Make` calls this once it has built its arguments. The hazards count from there.
void StartHazards();

/// For an element's copy. In a build without exceptions it does nothing.
void MayThrow();

/// How often each has happened, so that a test can tell that they do.
inline int erasures = 0;
inline int throws = 0;

}  // namespace model

#endif  // TENURE_TESTS_CONTAINERS_MODEL_HAZARDS_HPP_
