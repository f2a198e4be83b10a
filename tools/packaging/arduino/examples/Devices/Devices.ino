// Two objects that refer to each other, and are collected all the same.

#include <tenure.hpp>

tenure::Heap<8 * 1024> heap;

struct Device {
  tenure::String name;
  tenure::Pointer<Device> peer;
};

void setup() { Serial.begin(115200); }

void loop() {
  auto hub = tenure::Make<Device>();
  hub->name = "hub";
  hub->peer = tenure::Make<Device>();
  hub->peer->peer = hub;
  Serial.println(hub->peer->peer->name.c_str());

  hub = nullptr;
  tenure::GC::Collect();
  Serial.print("objects left: ");
  Serial.println(tenure::GC::GetStats().objects);
  delay(1000);
}
