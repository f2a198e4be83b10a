// The README's program.

#include <tenure/atexit.hpp>
#include <tenure/containers.hpp>

TENURE_ATEXIT_POOL(100);       // Optional: the default is 64 entries.
tenure::Heap<32 * 1024> heap;  // Only if you want the heap.

struct Device {  // No trace method, base class or macro.
  tenure::String log;
  tenure::HashMap<tenure::String, tenure::Pointer<Device>> peers;
  tenure::Function<void(int)> on_reading = [this](int value) { log.AppendNumber(value); };
};

int main() {
  auto hub = tenure::Make<Device>();
  hub->peers["probe"] = tenure::Make<Device>();
  hub->peers["probe"]->peers["hub"] = hub;  // A cycle. Each `this` above makes another.
  hub->on_reading(21);
  hub = nullptr;
  tenure::GC::Collect();  // All of it is destroyed here, every time.
  return tenure::GC::GetStats().objects == 0 ? 0 : 1;
}
