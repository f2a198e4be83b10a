// A telemetry gateway on FreeRTOS. An interrupt and three tasks share one heap, and the task that
// runs every millisecond must not be late.

#include <charconv>
#include <string_view>
#include <tenure/containers.hpp>
#include <tenure/gc.hpp>

#include "devices.hpp"
#include "kernel.hpp"

using namespace tenure;

namespace {

#ifdef GATEWAY_DEFAULT_HEAP
Heap<64 * 1024> heap;
#else
Heap<64 * 1024> heap{RealTime{5'000}};
#endif

struct Topic {
  String name;
  Deque<int> history;
  Vector<Function<bool(int)>> subscribers;  // Each stays for as long as it gives true.
};

struct Report {
  Pointer<Topic> topic;
  int value;
};

// An aligned array never moves, so the interrupt may use its address. The token keeps it alive.
struct Buffer {
  char* bytes;
  Token<char[]> token;
};

HashMap<String, Pointer<Topic>> topics;
Queue<Buffer, 8> empty_buffers, full_buffers;
Queue<Token<Report>, 16> reports;

Pointer<Topic> FindTopic(std::string_view name) {
  if (const auto found = topics.find(name); found != topics.end()) return found->second;
  const Pointer<Topic> topic = Make<Topic>();
  topic->name = name;
  return topics[topic->name] = topic;
}

// The closure and its topic form a cycle.
void Subscribe(const Pointer<Topic>& topic, int readings) {
  topic->subscribers.push_back([topic, readings](int value) mutable {
    const Token<Report> report = MakeToken(Make<Report>(Report{topic, value}));
    RunWithoutHeap([&] { reports.Send(report); });
    return --readings > 0;
  });
}

// "name=7" is a reading, and "name?3" asks for reports of the next three.
void Handle(std::string_view line) {
  const std::size_t sign = line.find_first_of("=?");
  if (sign == line.npos) return;
  const std::string_view digits = line.substr(sign + 1);
  int number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc()) return;
  const Pointer<Topic> topic = FindTopic(line.substr(0, sign));
  if (line[sign] == '?') return Subscribe(topic, number);

  if (topic->history.size() == 8) topic->history.pop_front();
  topic->history.push_back(number);
  erase_if(topic->subscribers, [&](const auto& subscriber) { return !subscriber(number); });
}

void OfferBuffer() {
  const Pointer<char[]> buffer = MakeAlignedArray<char>(devices::kFrameBytes, 32);
  empty_buffers.Send({buffer.data(), MakeToken(buffer)});
}

void Parse() {
  RunWithHeap([] {
    for (int i = 0; i < 7; ++i) OfferBuffer();
    for (;;) {
      const Buffer buffer = RunWithoutHeap([] { return full_buffers.Receive(); });
      const Pointer<char[]> frame = buffer.token.Take();
      OfferBuffer();
      for (std::size_t at = 0; at != frame.size(); at += devices::kLineBytes) {
        Handle(&frame[at]);
        RunWithoutHeap([] {});  // A task of higher priority waits for one line at most.
      }
    }
  });
}

void Publish() {
  RunWithHeap([] {
    for (;;) {
      const Pointer<Report> report = RunWithoutHeap([] { return reports.Receive(); }).Take();
      String message = "{\"topic\":\"" + report->topic->name + "\",\"value\":";
      message.AppendNumber(report->value) += '}';
      RunWithoutHeap([text = message.view()] { devices::Transmit(text); });
    }
  });
}

void Control() {
  static Deque<String> journal;
  for (devices::Period period; period.Await();) {
    RunWithHeap([&] {
      period.NoteWait();
      const Pointer<Topic> level = FindTopic("hall0/tank0");
      int output = 0;
      for (const int reading : level->history) output += 500 - reading;
      if (journal.size() == 32) journal.pop_front();
      journal.emplace_back("valve ").AppendNumber(output);
    });
  }
  RunWithHeap([] { devices::ReportAndExit(GC::GetStats()); });
}

}  // namespace

// The tick stands in for a receiver's interrupt.
extern "C" void vApplicationTickHook() {
  Buffer buffer;
  if (!empty_buffers.ReceiveInHandler(buffer)) return devices::DropFrame();
  devices::Receive(buffer.bytes);
  full_buffers.SendInHandler(buffer);
}

int main() {
  StartTask<Parse>("parse", 1);
  StartTask<Publish>("publish", 2);
  StartTask<Control>("control", 3);
  vTaskStartScheduler();
}
