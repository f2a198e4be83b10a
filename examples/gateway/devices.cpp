#include "devices.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "board.hpp"

namespace devices {
namespace {

constexpr std::uint32_t kPeriods = 10'000;
constexpr std::uint32_t kInstructionsPerTick = BOARD_INSTRUCTIONS_PER_TICK;

std::uint32_t periods = 0, missed = 0, longest_wait = 0;
std::uint32_t frames = 0, dropped = 0, messages = 0, garbled = 0, changes = 0, pages = 0;

std::uint32_t Random(std::uint32_t bound) {
  static std::uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return (state >> 16) % bound;
}

char* Put(char* next, std::string_view text, std::uint32_t number) {
  next = std::copy(text.begin(), text.end(), next);
  return std::to_chars(next, next + 3, number).ptr;
}

std::uint32_t InstructionsSince(TickType_t tick) {
  constexpr std::uint32_t kCountsPerTick = configCPU_CLOCK_HZ / configTICK_RATE_HZ;
  constexpr std::uintptr_t kSysTickValue = 0xE000E018;
  for (;;) {
    const TickType_t now = xTaskGetTickCount();
    const std::uint32_t counts = kCountsPerTick - board::Register(kSysTickValue);
    if (now != xTaskGetTickCount()) continue;
    return (now - tick) * kInstructionsPerTick + counts * kInstructionsPerTick / kCountsPerTick;
  }
}

// Up to 24 settings, three levels deep. One command in eight removes a tank's.
char* PutCommand(char* line) {
  char* const next = Put(Put(line, "hall", Random(3)), "/tank", Random(4));
  if (Random(8) == 0) return std::fill_n(next, 1, ':');
  return Put(next, Random(2) == 0 ? "/target:" : "/alarm:", Random(1000));
}

// 120 topics. One line in eight is a subscription.
char* PutTelemetry(char* line) {
  char* const next = Put(Put(line, "hall", Random(6)), "/tank", Random(20));
  return Random(8) == 0 ? Put(next, "?", 1 + Random(4)) : Put(next, "=", Random(1000));
}

}  // namespace

// One line in sixteen is a command.
void Receive(char* frame) {
  ++frames;
  for (char* line = frame; line != frame + kFrameBytes; line += kLineBytes) {
    *(Random(16) == 0 ? PutCommand(line) : PutTelemetry(line)) = '\0';
  }
}

void DropFrame() {
  if (frames != 0) ++dropped;
}

void Transmit(std::string_view message) {
  constexpr std::string_view kStart = "{\"topic\":\"hall";
  for (std::size_t i = 0; i != 20 * message.size(); ++i) asm volatile("" : : : "memory");
  ++messages;
  if (message.rfind(kStart, 0) != 0 || message.back() != '}') ++garbled;
}

void Display(std::string_view page) {
  ++pages;
  if (page.rfind("Settings\n", 0) != 0 || page.find("\nLatest\n") == page.npos) ++garbled;
  vTaskDelay(40);
}

void CountChange() { ++changes; }

bool Period::Await() {
  if (periods != 0 && xTaskGetTickCount() != release_) ++missed;
  if (periods == kPeriods) return false;
  ++periods;
  vTaskDelayUntil(&release_, 1);
  return true;
}

void Period::NoteWait() const {
  longest_wait = std::max(longest_wait, InstructionsSince(release_));
}

void ReportAndExit(const tenure::HeapStats& heap) {
  board::Print("  deadlines missed  ", missed, " of ", periods, "\n");
  board::Print("  longest wait      ", longest_wait, " instructions\n");
  board::Print("  frames            ", frames, " received, ", dropped, " dropped\n");
  board::Print("  settings          ", changes, " changes, ", pages, " pages shown\n");
  board::Print("  messages          ", messages, " published, ", garbled, " garbled\n");
  board::Print("  collections       ", heap.generations[0].collections, ", with ", heap.overruns,
               " overruns\n");
  board::Exit(garbled == 0 && pages != 0 && tenure::GC::Verify() ? 0 : 1);
}

}  // namespace devices
