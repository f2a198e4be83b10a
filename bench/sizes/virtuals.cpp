// A virtual destructor, a pure virtual function and a checked index.

#include <array>

volatile unsigned port;

struct Device {
  virtual ~Device() = default;
  virtual int Read() = 0;
};

struct Sensor : Device {
  int Read() override { return readings.at(port); }
  std::array<int, 4> readings{};
};

int main() {
  Sensor sensor;
  Device* volatile device = &sensor;
  return device->Read();
}
