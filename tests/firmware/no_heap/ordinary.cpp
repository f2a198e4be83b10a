// C++ that never allocates, and that links a heap all the same without Tenure.

#include <array>
#include <cassert>
#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <string_view>
#include <variant>

namespace {

volatile unsigned one = 1;

#ifdef _LIBCPP_VERSION
using Function = unsigned (*)();  // libc++'s std::function always refers to `operator new`.
#else
using Function = std::function<unsigned()>;
#endif

struct Sensor {
  virtual ~Sensor() = default;
  virtual unsigned Read() const = 0;
};

struct Thermometer : Sensor {
  unsigned Read() const override { return one; }
};

Sensor* LocalStatic() {
  static Thermometer thermometer;
  return &thermometer;
}

// Through a volatile pointer, so that the optimiser must keep each check.
template <typename T>
T& Opaque(T& value) {
  T* volatile address = &value;
  return *address;
}

}  // namespace

int main() {
  Function function = [] { return one; };
  std::array<unsigned, 2> array = {0, 1};
  std::optional<unsigned> optional = 1;
  std::variant<char, unsigned> variant = 1U;
  alignas(Thermometer) unsigned char storage[sizeof(Thermometer)];
  Sensor& placed = Opaque<Sensor>(*new (storage) Thermometer);
  assert(one == 1);

  const unsigned results[] = {
      Opaque(*LocalStatic()).Read(),
      placed.Read(),
      Opaque(function)(),
      array.at(one),
      Opaque(optional).value(),  // NOLINT(bugprone-unchecked-optional-access)
      std::get<unsigned>(Opaque(variant)),
      std::string_view("ab").substr(one).size(),
      static_cast<unsigned>(std::uint64_t{one} * 0x100000001 / (std::uint64_t{one} << 32 | one)),
  };
  placed.~Sensor();

  int wrong = 0;
  for (const unsigned result : results) wrong += result == 1 ? 0 : 1;
  return wrong;
}
