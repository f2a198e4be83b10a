// Ordinary C++ that allocates. The exit status is zero if it works.

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace {

const char* volatile text = "too long for a string's own small buffer";

struct Sensor {
  virtual ~Sensor() = default;
  virtual int Read() const = 0;
};

struct Thermometer : Sensor {
  int Read() const override { return 21; }
};

}  // namespace

int main() {
  static const std::string name = text;
  std::map<std::string, std::vector<std::unique_ptr<Sensor>>> rooms;
  rooms[name + "!"].push_back(std::make_unique<Thermometer>());
  const std::function<int()> read = [&] { return rooms.at(name + "!").at(0)->Read(); };
  if (std::make_error_code(std::errc::io_error).category().name()[0] != 'g') return 1;
  return read() - 21;
}
