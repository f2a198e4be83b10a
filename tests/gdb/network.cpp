// What the GDB script's tests and docs/debugging.md look at. Each stop is a call of `Checkpoint`.

#include <cstdlib>
#include <optional>
#include <tenure/atexit.hpp>
#include <tenure/gc.hpp>

#include "board.hpp"

using tenure::Make;
using tenure::MakeArray;
using tenure::Pointer;

extern "C" int on_exit(void (*function)(int, void*), void* argument);

tenure::HeapStats stats;  // The library's own figures, to compare with the script's.

[[gnu::noinline]] void Checkpoint() { asm volatile("" : : : "memory"); }

struct Node {
  int id;
  Pointer<Node> next;
};

struct Named {
  char letter = 'n';
};
struct Device {
  int address = 64;
};
namespace {
struct Sensor : Named, Device {
  Pointer<short[]> samples;
};
}  // namespace

struct Router {
  int hops = 0;
  Pointer<Pointer<Node>[]> routes;
};

struct Transfer {
  tenure::Pin<Node> source;
  Pointer<Node> reply = Make<Node>(10, nullptr);
};

struct Mortal {
  ~Mortal() { Checkpoint(); }
};

struct Led {
  ~Led() { board::Print("off\n"); }
};

tenure::Heap<4096> heap;
Led leds[2];
Router router;
Pointer<Node> ring, chain, nothing;
std::optional<Pointer<Node>> tail;
Pointer<Device> device;
tenure::WeakPointer<Node> watched, dropped, in_transfer, in_request;
tenure::Pin<char[]> dma;
int radio, modem;

void Flush() { board::Print("flush\n"); }
void Report(int status, void* /*context*/) { board::Print(status, "\n"); }
void PowerDown(void* /*device*/) { Checkpoint(); }

[[gnu::noinline]] void BuildOldObjects() {
  ring = Make<Node>(1, nullptr);
  ring->next = Make<Node>(2, ring);
  for (int id = 60; id > 10; --id) chain = Make<Node>(id, chain);
  tail = chain->next->next;
  router.routes = MakeArray<Pointer<Node>>(3);
  router.routes[2] = Make<Node>(3, Make<Node>(4, nullptr));
  watched = router.routes[2]->next;

  const auto sensor = Make<Sensor>();
  sensor->samples = MakeArray<short>(3);
  sensor->samples[1] = 7;
  device = sensor;
}

[[gnu::noinline]] void BuildYoungObjects() {
  dma = MakeArray<char>(2);
  dma.get()[0] = 'o';
  dma.get()[1] = 'k';

  const auto cycle = Make<Node>(5, nullptr);
  cycle->next = Make<Node>(6, cycle);
  dropped = cycle;
}

// Its locals are in the window, and not in the root pages.
[[gnu::noinline]] void Serve() {
  const auto transfer = Make<Transfer>();
  transfer->source = Make<Node>(7, nullptr);
  in_transfer = Pointer<Node>(transfer->source.get());
  const Pointer<Node> request = Make<Node>(8, Make<Node>(9, nullptr));
  in_request = request->next;
  Checkpoint();
  stats = tenure::GC::GetStats();
  Checkpoint();
}

int main() {
  tenure::RegisterAtexit(PowerDown, &modem, &radio);
  std::atexit(Flush);
  on_exit(Report, &modem);

  BuildOldObjects();
  tenure::GC::Collect();
  BuildYoungObjects();
  Serve();

  tenure::Finalize(&radio);  // Stops while the pool has a hole.
  Make<Mortal>();
  tenure::GC::Collect();  // Stops inside the collection.
}
