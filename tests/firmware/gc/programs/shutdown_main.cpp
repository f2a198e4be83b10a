#include "shutdown.hpp"
#include "tenure/atexit.hpp"

namespace {

tenure::Pointer<Device> sensor;

void UseDevices() {
  static const tenure::Pointer<Device> display = tenure::Make<Device>("display");
  radio = tenure::Make<Device>("radio");
  last_used = sensor = tenure::Make<Device>("sensor");
  radio->peer = sensor;
  sensor->peer = radio;
  tenure::GC::Collect();
}

}  // namespace

int main() {
  UseDevices();
  board::Print(tenure::GetAtexitStats().used, " ");
#ifdef FINALIZE
  tenure::Finalize();
#endif
}
