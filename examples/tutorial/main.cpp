// The sensor hub that docs/tutorial.md builds, in the order of its steps.

#include <cstddef>
#include <cstdint>
#include <new>
#include <tenure/containers.hpp>
#include <tenure/gc.hpp>
#include <tenure/hooks.hpp>
#include <utility>

#include "board.hpp"
#include "uart.hpp"

tenure::Heap<16 * 1024> heap;

struct Reading {
  int value;
  tenure::Pointer<Reading> previous;
};

void MakeTwoReadings() {
  tenure::Pointer<Reading> first = tenure::Make<Reading>(20, nullptr);
  tenure::Pointer<Reading> second = tenure::Make<Reading>(21, first);
  first = nullptr;  // The first reading lives on, because the second points to it.
  board::Print(second->value, " came after ", second->previous->value, "\n");
}

struct Hub;

struct Sensor {
  Sensor(const char* label, tenure::Pointer<Hub> owner) : name(label), hub(std::move(owner)) {}
  ~Sensor();
  void Record(int value);

  tenure::String name;
  tenure::Pointer<Hub> hub;
  tenure::Pointer<Reading> latest;
};

struct Hub {
  void Plug(const char* name) { sensors[name] = tenure::Make<Sensor>(name, this); }

  tenure::HashMap<tenure::String, tenure::Pointer<Sensor>> sensors;
  tenure::Function<void(const Sensor&)> on_alarm;
};

void Sensor::Record(int value) {
  latest = tenure::Make<Reading>(value, latest);
  if (value > 90) hub->on_alarm(*this);
}

tenure::Pointer<Hub> hub;

void Start() {
  hub = tenure::Make<Hub>();
  hub->on_alarm = [](const Sensor& sensor) { board::Print(sensor.name.c_str(), " is too hot\n"); };
  hub->Plug("boiler");
  hub->sensors["boiler"]->Record(95);
}

Sensor::~Sensor() { board::Print(name.c_str(), " is powered off\n"); }

void UnplugTheDoor() {
  hub->Plug("door");
  hub->sensors.erase("door");
  board::Print("door is unplugged\n");
  tenure::GC::Collect();
}

tenure::WeakPointer<Sensor> selected;

void Display() {
  const tenure::Pointer<Sensor> sensor = selected.Lock();
  board::Print("the display shows ", sensor ? sensor->name.c_str() : "nothing", "\n");
}

void SelectAndUnplug() {
  hub->Plug("window");
  selected = hub->sensors["window"];
  Display();
  hub->sensors.erase("window");
  tenure::GC::Collect();
  Display();
}

tenure::Pin<char[]> sending;

void StartReport(const Sensor& sensor) {
  tenure::String line = "report: " + sensor.name + " is at ";
  line.AppendNumber(sensor.latest->value) += '\n';

  sending = tenure::MakeArray<char>(line.size());
  line.copy(sending.get(), sending.size());
  uart::StartDma(sending.get(), sending.size());
}

void Report() {
  StartReport(*hub->sensors["boiler"]);
  while (uart::IsBusy()) tenure::GC::Collect();  // Or any other work.
  sending.reset();
}

void SampleEvenly(Sensor& sensor) {
  if (tenure::GC::GetFreeBytes() < 1024) tenure::GC::Collect();

  const tenure::NoCollectScope no_pauses;
  for (int value = 60; value < 68; ++value) sensor.Record(value);
}

void RecordOneDay() {
  for (int minute = 0; minute < 24 * 60; minute += 5) hub->sensors["boiler"]->Record(70);
}

void Measure() {
  RecordOneDay();
  tenure::GC::Collect();  // Otherwise the figures would include garbage.
  const tenure::HeapStats stats = tenure::GC::GetStats();
  board::Print(stats.objects, " objects take ", stats.used_bytes, " bytes\n");
}

struct Page {
  std::uint8_t bytes[1024];
  tenure::Pointer<Page> previous;
};

bool ReceiveUpdate(int pages) {
  tenure::Pointer<Page> last;
  for (int i = 0; i < pages; ++i) {
    const tenure::Pointer<Page> page = tenure::TryMake<Page>();
    if (!page) return false;  // The pages so far become garbage.
    page->previous = last;
    last = page;
  }
  return true;
}

bool DropHistory() {
  bool has_dropped = false;
  for (const auto& [name, sensor] : hub->sensors) {
    if (!sensor->latest || !sensor->latest->previous) continue;
    sensor->latest->previous = nullptr;
    has_dropped = true;
  }
  return has_dropped;
}

bool tenure::OnLowMemory(std::size_t /*bytes*/) {
  if (!hub || !DropHistory()) return false;
  board::Print("memory is low, so the history is dropped\n");
  return true;
}

void Update() {
  board::Print(ReceiveUpdate(10) ? "10 pages fit\n" : "10 pages do not fit\n");
  board::Print(ReceiveUpdate(20) ? "20 pages fit\n" : "20 pages do not fit\n");
}

void RunForOneWeek() {
  for (int minute = 0; minute < 7 * 24 * 60; minute += 5) {
    if (minute % (24 * 60) == 0) DropHistory();
    hub->sensors["boiler"]->Record(70);
    while (tenure::GC::Step()) {
      // Firmware would leave this loop as soon as it had work to do, and sleep after it.
    }
  }
  board::Print("a week passes with ", tenure::GC::GetStats().overruns, " overruns\n");
}

void ChangeToRealTime() {
  heap.~Heap();  // This destroys every object, and sets `hub` to null.
  new (&heap) tenure::Heap<16 * 1024>{tenure::RealTime{5'000}};
  Start();
}

bool SelfTest() {
  tenure::GC::SetStress(true);
  SampleEvenly(*hub->sensors["boiler"]);
  Report();
  tenure::GC::SetStress(false);
  return tenure::GC::Verify();
}

int main() {
  MakeTwoReadings();
  Start();
  UnplugTheDoor();
  SelectAndUnplug();
  Report();
  SampleEvenly(*hub->sensors["boiler"]);
  Measure();
  Update();
  ChangeToRealTime();
  RunForOneWeek();
  if (!SelfTest()) return 1;

  hub = nullptr;  // The hub and the boiler still point to each other.
  tenure::GC::Collect();
  board::Print(tenure::GC::GetStats().objects, " objects are left\n");
}
