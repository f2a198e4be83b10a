// A timer interrupt fills a buffer in the heap while the main loop allocates and collects.

#include <cstdint>
#include <tenure/gc.hpp>

#include "board.hpp"

namespace {

constexpr std::size_t kSamples = 200;

tenure::Heap<8 * 1024> heap;
tenure::Pin<std::uint16_t[]> capture;  // Keeps the buffer alive and in place.
volatile std::size_t captured = 0;

std::uint16_t ReadSensor(std::size_t time) { return static_cast<std::uint16_t>(1000 + 7 * time); }

struct Reading {
  std::size_t captured;
  tenure::Pointer<Reading> previous;
};

}  // namespace

// A handler may read a Pin, but must leave Pointers alone.
void SysTick_Handler() {
  const std::size_t count = captured;
  if (count == capture.size()) return;
  capture.get()[count] = ReadSensor(count);
  captured = count + 1;
}

int main() {
  auto samples = tenure::MakeArray<std::uint16_t>(kSamples);
  capture = samples;
  board::StartSysTick(500);

  tenure::Pointer<Reading> latest;
  while (captured < kSamples) {
    if (latest) latest->previous = nullptr;
    latest = tenure::Make<Reading>(captured, latest);
  }

  board::StopSysTick();
  capture.reset();  // From here on, the buffer moves like any other object.

  const std::size_t collections = tenure::GC::GetStats().generations[0].collections;
  tenure::GC::Collect();
  std::size_t intact = 0;
  for (std::size_t i = 0; i < kSamples; ++i) {
    if (samples[i] == ReadSensor(i)) ++intact;
  }
  board::Print(intact, " of ", kSamples, " samples intact after ", collections, " collections\n");
  return intact == kSamples && collections > 0 ? 0 : 1;
}
