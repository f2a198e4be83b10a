// Stores in every way that needs a barrier, on a real-time heap under stress, and prints whether
// the objects came through. It does not call GC::Verify: stress alone is to expose what is missing.

#include <cstdint>
#include <initializer_list>
#include <utility>

#include "board.hpp"
#include "tenure/gc.hpp"
#include "tenure/hooks.hpp"

namespace {

using namespace tenure;

Heap<32 * 1024> heap{RealTime{5'000}};

[[noreturn]] void Expose() {
  board::Print("exposed\n");
  board::Exit(0);
}

// The number of the one new object that must stay alive.
int needed = 0;

struct Cell {
  explicit Cell(int initial) : number(initial) {}
  Cell(const Cell&) = default;
  ~Cell() {
    if (number == needed) Expose();
  }

  [[gnu::noinline]] void Outlive(Pointer<Cell>& last);

  int number;
};

constexpr int kCells = 6;
Pointer<Pointer<Cell>[]> cells, fields;
Pointer<Cell> roots[kCells];
Pin<Cell> pins[kCells];

// Collects, and leaves the program in some phase of the next collection.
[[gnu::noinline]] void Allocate() {
  volatile std::uintptr_t stale_words[256];
  for (volatile std::uintptr_t& word : stale_words) word = 0;
  Make<int>();
}

// Each gives a new object its only reference.

Pointer<Cell> NewCell() {
  static int serial = 0;
  needed = 0;
  Pointer<Cell> cell = Make<Cell>(++serial);
  needed = serial;
  return cell;
}

void Cell::Outlive(Pointer<Cell>& last) {
  last = nullptr;
  Allocate();
}

// The barrier's quick paths open once a reference has been dropped.
void OpenTheGate() {
  for (int i = 0; i < 2; ++i) {
    roots[1] = cells[0];
    roots[1] = nullptr;
  }
}

// A local so far down the stack takes the window away from the caller's.
[[gnu::noinline]] void CopyToALocal() {
  const Pointer<Cell> local = cells[0];
  asm volatile("" : : "r"(&local) : "memory");
}
[[gnu::noinline]] void MoveTheWindow() {
  char distance[4096];
  asm volatile("" : : "r"(distance) : "memory");
  CopyToALocal();
  asm volatile("" : : "r"(distance) : "memory");
}

void StoreNewObjects() {
  for (const bool in_a_field : {false, true}) {
    for (int stores = 0; stores < 2; ++stores) {  // The second overwrites the first.
      Pointer<Cell> cell = NewCell();
      (in_a_field ? fields[0] : roots[0]) = std::move(cell);
      Allocate();
    }
    needed = 0;
    roots[0] = fields[0] = nullptr;
  }
  Pointer<Cell> quick = NewCell();
  OpenTheGate();
  fields[0] = std::move(quick);
  Allocate();
  const Pointer<Cell> filed = NewCell();
  MoveTheWindow();
  Allocate();
  pins[0] = NewCell();
  Allocate();
  const Pointer<Cell> local = NewCell();
  Allocate();
  Pointer<Cell> last = NewCell();
  last->Outlive(last);
  needed = 0;
  fields[0] = nullptr;
  pins[0].reset();
}

// Each makes new references to objects that may be about to move.

[[gnu::noinline]] void Share() {
  for (int i = 0; i < kCells; ++i) roots[i] = fields[i] = cells[i];
}

void ShareOldObjects() {
  Share();
  Allocate();
  for (int i = 0; i < kCells; ++i) {
    if (roots[i] != cells[i] || fields[i] != cells[i]) Expose();
    roots[i] = fields[i] = nullptr;
  }
}

[[gnu::noinline]] void PinAll() {
  for (int i = 0; i < kCells; ++i) pins[i] = cells[i];
}

void PinOldObjects() {
  PinAll();
  Allocate();
  for (int i = 0; i < kCells; ++i) {
    if (pins[i].get() != cells[i].get()) Expose();
    pins[i].reset();
  }
}

[[gnu::noinline]] void PointToOldObjects() {
  const Cell* volatile raw[kCells];
  for (int i = 0; i < kCells; ++i) raw[i] = cells[i].get();
  Allocate();
  for (int i = 0; i < kCells; ++i) {
    if (raw[i] != cells[i].get()) Expose();
    raw[i] = nullptr;
  }
}

}  // namespace

// A dangling reference may also crash the next collection, or send it round in circles.
void tenure::OnFault(Fault /*fault*/, const void* /*address*/) { Expose(); }
void HardFault_Handler() { Expose(); }
void SysTick_Handler() { Expose(); }

int main() {
  board::StartSysTick(4'000'000);  // 160 million instructions.
  GC::SetStress(true);
  cells = MakeArray<Pointer<Cell>>(kCells);
  fields = MakeArray<Pointer<Cell>>(kCells);
  for (int i = 0; i < kCells; ++i) cells[i] = Make<Cell>(-1);
  for (int round = 0; round < 24; ++round) StoreNewObjects();
  for (void (*const scene)() : {ShareOldObjects, PinOldObjects, PointToOldObjects}) {
    for (int round = 0; round < 48; ++round) scene();
  }
  board::Print("sound\n");
}
