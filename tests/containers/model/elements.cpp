#include "elements.hpp"

#include <utility>

#include "hazards.hpp"

namespace model {
namespace {

constexpr unsigned kSeal = 0x05EA1ED5;

}  // namespace

MoveOnly::MoveOnly() : seal_(kSeal) { ++instances; }
MoveOnly::MoveOnly(int value) : MoveOnly() { box_ = Element<Boxed>(value); }
MoveOnly::MoveOnly(MoveOnly&& other) noexcept : MoveOnly() { *this = std::move(other); }

MoveOnly& MoveOnly::operator=(MoveOnly&& other) noexcept {
  MODEL_CHECK(seal_ == kSeal);
  MODEL_CHECK(other.seal_ == kSeal);
  box_ = std::move(other.box_);
  return *this;
}

MoveOnly::~MoveOnly() {
  MODEL_CHECK(seal_ == kSeal);
  *static_cast<volatile unsigned*>(&seal_) = 0;
  --instances;
}

int MoveOnly::value() const {
  MODEL_CHECK(seal_ == kSeal);
  return Read(box_);
}

Fragile::Fragile(int value) : box_(Element<Boxed>(value)) { ++instances; }
Fragile::Fragile(const Fragile& other) : Fragile((MayThrow(), other.value())) {}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads the value first.
Fragile& Fragile::operator=(const Fragile& other) {
  MODEL_CHECK(self_ == this);
  MayThrow();
  box_ = Element<Boxed>(other.value());
  return *this;
}

Fragile::~Fragile() {
  MODEL_CHECK(self_ == this);
  *static_cast<const Fragile* volatile*>(&self_) = nullptr;
  --instances;
}

int Fragile::value() const {
  MODEL_CHECK(self_ == this);
  return Read(box_);
}

template <>
Boxed Element(int value) {
  return value != 0 ? tenure::Make<int>(value) : nullptr;
}
int Read(const Boxed& element) { return element ? *element : 0; }

// These two have `value % 7 + 1` copies of the value.
template <>
tenure::String Element(int value) {
  return tenure::String(value != 0 ? static_cast<std::size_t>(value % 7 + 1) : 0,
                        static_cast<char>(value));
}
template <>
Nested Element(int value) {
  return Nested(value != 0 ? static_cast<std::size_t>(value % 7 + 1) : 0, value);
}

template <typename Copies>
static int ReadCopies(const Copies& copies) {
  if (copies.empty()) return 0;
  const int value = copies.front() & 0xFF;
  MODEL_CHECK(copies.size() == static_cast<std::size_t>(value % 7 + 1));
  MODEL_CHECK(copies.back() == copies.front());
  return value;
}
int Read(const tenure::String& element) { return ReadCopies(element); }
int Read(const Nested& element) { return ReadCopies(element); }

}  // namespace model
