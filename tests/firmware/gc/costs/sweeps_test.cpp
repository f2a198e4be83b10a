// How the instructions of a collection grow with each thing that a program can have many of.

#include <algorithm>
#include <string>
#include <vector>

#include "fence.hpp"
#include "meter.hpp"

namespace gc_test::sweeps_test {
namespace {

struct Cell {
  Pointer<Cell> next;
  std::uint32_t value;
};

template <typename Handle>
struct Scattered {
  Handle handle;
  void* distance[31] = {};
};

void Extend(Pointer<Cell>& list, std::size_t cells) {
  while (cells-- != 0) list = Make<Cell>(list, 0U);
}

// A collection looks for what is in use only if it has a gap to close, which this leaves at the
// bottom.
class GapBelow {
 public:
  GapBelow() {
    InOwnFrame([this] { lowest_ = Make<Post>(); });
    GC::Collect();
  }

  std::uint32_t CostOfClosing() {
    GC::Collect();
    lowest_ = nullptr;
    return CostOfCollecting();
  }

 private:
  Pointer<Post> lowest_;
};

// Half of the heap is filled, and every other object then dies.
OWN_HEAP_TEST(Sweep, TheHeapFrom4KiBTo4MiB) {
  ExpectLinear(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(4200 * scale);
        Pointer<Cell> lists[2];
        InOwnFrame([&] {
          const NoCollectScope scope;
          for (std::uint32_t i = 0; i < 130 * scale; ++i) Extend(lists[i % 2], 1);
        });
        GC::Collect();
        lists[0] = nullptr;
        return CostOfCollecting();
      },
      1000);
}

OWN_HEAP_TEST(Sweep, AnEmptyHeap) {
  ExpectLinear(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(4200 * scale);
        return CostOfCollecting();
      },
      1000);
}

// Sixteen arrays have to slide down, and sixteen die.
template <typename Element>
std::uint32_t CostOfArrays(std::uint32_t scale, void (*fill)(const Pointer<Element[]>&)) {
  const RegionHeap heap = NewHeapOf(4096 + 2000 * scale);
  Pointer<Element[]> arrays[32];
  InOwnFrame([&] {
    const NoCollectScope in_this_order;
    for (Pointer<Element[]>& array : arrays) {
      fill(array = MakeArray<Element>(40 * scale / sizeof(Element)));
    }
  });
  GC::Collect();
  for (int i = 0; i < 32; i += 2) arrays[i] = nullptr;
  return CostOfCollecting();
}

OWN_HEAP_TEST(Sweep, TheSizeOfPlainObjects) {
  ExpectLinear([](std::uint32_t scale) { return CostOfArrays<char>(scale, [](auto&) {}); }, 1000);
}

OWN_HEAP_TEST(Sweep, TheSizeOfObjectsWhosePointersLeadToTheirFarEnd) {
  ExpectLinear(
      [](std::uint32_t scale) {
        return CostOfArrays<Cell>(scale, [](const Pointer<Cell[]>& cells) {
          for (Cell& cell : cells) cell.next = &cells[cells.size() - 1];
        });
      },
      100);
}

OWN_HEAP_TEST(Sweep, TheNumberOfPins) {
  ExpectLinear(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(4096 * scale);
        std::vector<Pin<Cell>> pins(30 * scale);
        Pointer<Cell> lists[2];
        InOwnFrame([&] {
          for (Pin<Cell>& pin : pins) {
            pin = Make<Cell>();
            Extend(lists[0], 1);
            Extend(lists[1], 2);
          }
        });
        GC::Collect();
        lists[0] = nullptr;
        return CostOfCollecting();
      },
      100);
}

// Every object above the Pin moves to the free memory below it.
OWN_HEAP_TEST(Sweep, TheObjectsAboveOnePin) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(32 * 1024 * scale);
    Pointer<Cell> below, above;
    InOwnFrame([&] { Extend(below, 500 * scale); });
    GC::Collect();
    InOwnFrame([&] { Extend(above, 1000 * scale); });
    GC::Collect();
    Pin<Cell> pin(above);
    InOwnFrame([&] {
      for (Pointer<Cell> cell = above; cell; cell = cell->next) {
        if (cell.get() < pin.get()) pin = cell;
      }
    });
    below = nullptr;
    return CostOfCollecting();
  });
}

// No Cell fits any gap, so a search from the first gap for each would take their product.
OWN_HEAP_TEST(Sweep, TheNumberOfImmovableObjectsAndOfGapsTooShortToUse) {
  ExpectLinear(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(4096 * scale);
        Pointer<Post> fence;
        Pointer<Cell> lists[2];
        InOwnFrame([&] {
          fence = MakeFence(50 * scale);
          for (std::uint32_t i = 0; i < 80 * scale; ++i) Extend(lists[i % 2], 1);
        });
        GC::Collect();
        lists[0] = nullptr;
        return CostOfCollecting();
      },
      100);
}

OWN_HEAP_TEST(Sweep, TheNumberOfObjectsThatPointIntoThemselves) {
  struct Record {
    Pointer<Record> next;
    std::string name;
  };
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(16 * 1024 * scale);
    Pointer<Record> records;
    Pointer<Cell> cells;
    InOwnFrame([&] {
      for (std::uint32_t i = 0; i < 100 * scale; ++i) {
        records = Make<Record>(records, "kept");
        Make<Record>(nullptr, "dropped");
        Extend(cells, 1);
      }
    });
    GC::Collect();
    cells = nullptr;
    return CostOfCollecting();
  });
}

template <typename Handle>
std::uint32_t CostOfScatteredRoots(std::uint32_t scale) {
  const RegionHeap heap = NewHeapOf(4096 * scale);
  std::vector<Scattered<Handle>> roots(30 * scale);
  Pointer<Cell> lists[2];
  InOwnFrame([&] {
    for (auto& root : roots) {
      Extend(lists[0], 1);
      Extend(lists[1], 1);
      root.handle = lists[1];
    }
  });
  GC::Collect();
  lists[0] = nullptr;
  return CostOfCollecting();
}

OWN_HEAP_TEST(Sweep, TheNumberOfRoots) { ExpectLinear(CostOfScatteredRoots<Pointer<Cell>>, 100); }

OWN_HEAP_TEST(Sweep, TheNumberOfWeakRoots) {
  ExpectLinear(CostOfScatteredRoots<WeakPointer<Cell>>, 100);
}

OWN_HEAP_TEST(Sweep, TheNumberOfIterators) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(8192 * scale);
    GapBelow gap;
    const auto numbers = MakeArray<int>(1000 * scale);
    const std::vector<decltype(numbers.end())> iterators(50 * scale, numbers.end());
    return gap.CostOfClosing();
  });
}

// Each frame has a Pointer, a raw pointer and an unfinished `->`, all to a Frame of its own.
struct Frame {
  [[gnu::noinline]] std::uint32_t Descend(std::uint32_t depth) {
    volatile std::uint32_t locals[24] = {};
    Make<Cell>();
    const Pointer<Frame> inner = Make<Frame>();
    const Frame* volatile const raw = inner.get();
    const std::uint32_t cost = depth == 0 ? CostOfCollecting() : inner->Descend(depth - 1);
    return raw == inner ? cost + locals[0] : 0;
  }
  char state[20];
};

OWN_HEAP_TEST(Sweep, TheDepthOfTheStack) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(8192 * scale);
    return Make<Frame>()->Descend(50 * scale);
  });
}

// Finding the start of an object from an address inside it must not take its length.
OWN_HEAP_TEST(Sweep, StackWordsThatPointToTheEndOfALargeObject) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(64 * 1024 * scale);
    GapBelow gap;
    const auto buffer = MakeArrayForOverwrite<char>(40'000 * scale);
    const Pointer<Post> neighbour = Make<Post>();
    const char* volatile words[1000] = {};
    std::fill_n(words, 100 * scale, &buffer[buffer.size() - 1]);
    const std::uint32_t cost = gap.CostOfClosing();
    EXPECT_TRUE(words[0] == &buffer[buffer.size() - 1]);
    return cost;
  });
}

// As when a driver pins each descriptor of a ring.
OWN_HEAP_TEST(Sweep, PinsOnTheElementsOfALargeArray) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(64 * 1024 * scale);
    GapBelow gap;
    const auto ring = MakeArrayForOverwrite<char>(40'000 * scale);
    std::vector<Pin<char>> pins(100 * scale);
    for (std::size_t i = 0; i < pins.size(); ++i) {
      pins[i] = i % 2 == 0 ? Pointer<char>(&ring[400 * i]) : Make<char>();
    }
    return gap.CostOfClosing();
  });
}

// A young collection must find where the array begins only once.
TEST(Sweep, PointersToTheElementsOfAYoungArray) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(128 * 1024 * scale, {48 * 1024 * scale, 0});
    Pointer<Cell[]> cells;
    InOwnFrame([&] {
      cells = MakeArray<Cell>(2000 * scale);
      for (std::size_t i = 1; i < cells.size(); ++i) cells[i].next = &cells[i - 1];
    });
    return CostOfCollecting(0);
  });
}

OWN_HEAP_TEST(Sweep, PointersMadeFromTheAddressesOfElements) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(64 * 1024 * scale);
    const auto cells = MakeArray<Cell>(2000 * scale);
    return InstructionsOf([&] {
      for (std::size_t i = 1; i < cells.size(); ++i) cells[i].next = &cells[i - 1];
    });
  });
}

// Each block of an old table has one store of a young object.
std::uint32_t CostOfDirtyBlocks(std::uint32_t blocks, bool again) {
  const RegionHeap heap = NewHeapOf(512 * 1024);
  const auto table = MakeArray<Scattered<Pointer<Cell>>>(2000);
  GC::Collect();
  InOwnFrame([&] {
    const Pointer<Cell> young = Make<Cell>();
    for (std::uint32_t i = 0; i < blocks; ++i) table[i * (2000 / blocks)].handle = young;
  });
  if (again) CostOfCollecting(0);
  return CostOfCollecting(0);
}

TEST(Sweep, TheNumberOfDirtyBlocks) {
  ExpectLinear([](std::uint32_t scale) { return CostOfDirtyBlocks(20 * scale, false); }, 100);
}

TEST(Sweep, DirtyBlocksCostOnlyOneYoungCollection) {
  EXPECT_LE(CostOfDirtyBlocks(2000, true), 2 * CostOfDirtyBlocks(1, true));
}

}  // namespace
}  // namespace gc_test::sweeps_test
