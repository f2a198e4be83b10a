// The same messages in the same amount of RAM, first from malloc and then from Tenure.
//
// Tenure needs headroom too. A raw pointer that lingers in a register holds its object in place for
// that collection, so size the heap to keep three times the largest request free.

#include <cstdlib>
#include <memory>
#include <tenure/gc.hpp>
#include <utility>

// With clang, newlib's header must follow <cstdlib>.
#include <malloc.h>

#include "board.hpp"
#include "gateway.hpp"
#include "map.hpp"

namespace {

constexpr std::size_t kRamBytes = 16 * std::size_t{1024};
constexpr std::size_t kMessages = 50'000;

alignas(8) char malloc_ram[kRamBytes];
std::size_t malloc_ram_given = 0;
tenure::Heap<kRamBytes> heap;

class MallocBuffer {
 public:
  static MallocBuffer Allocate(std::size_t size) {
    MallocBuffer buffer;
    buffer.bytes_.reset(static_cast<std::uint8_t*>(std::malloc(size)));
    buffer.size_ = size;
    return buffer;
  }

  std::uint8_t* data() const { return bytes_.get(); }
  std::size_t size() const { return bytes_ ? size_ : 0; }
  void reset() { bytes_.reset(); }

 private:
  struct Free {
    void operator()(void* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<std::uint8_t, Free> bytes_;
  std::size_t size_ = 0;
};

Gateway<MallocBuffer, MallocBuffer::Allocate> on_malloc;
Gateway<tenure::Pointer<std::uint8_t[]>, tenure::TryMakeArray<std::uint8_t>> on_tenure;

}  // namespace

// newlib's malloc asks this for its memory.
extern "C" [[gnu::used]] void* _sbrk(std::ptrdiff_t increment) {
  const std::size_t given = malloc_ram_given + static_cast<std::size_t>(increment);
  if (given > kRamBytes) return reinterpret_cast<void*>(-1);
  return malloc_ram + std::exchange(malloc_ram_given, given);
}

int main() {
  board::Print("A cell is 64 bytes. #: part of a message  N: the newest  .: no message\n\n");

  if (on_malloc.RunUntil(kMessages)) return 1;
  const std::size_t fatal = on_malloc.received() + 1;
  const std::size_t free_bytes = kRamBytes - mallinfo().uordblks;
  board::Print("malloc refuses message ", fatal, ", of ", on_malloc.wanted(), " bytes, with ",
               free_bytes, " bytes free\n");
  const std::size_t held = DrawMap(on_malloc, malloc_ram);
  if (free_bytes < 2 * on_malloc.wanted()) return 1;  // That would be more like plain exhaustion.

  if (!on_tenure.RunUntil(fatal)) return 1;
  board::Print("Tenure stores message ", on_tenure.received(), "\n");
  if (DrawMap(on_tenure, heap) != held + on_malloc.wanted()) return 1;

  if (!on_tenure.RunUntil(kMessages)) return 1;
  board::Print("Tenure goes on to store all ", on_tenure.received(), " messages\n");
}
