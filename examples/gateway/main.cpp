// A telemetry gateway on FreeRTOS. An interrupt and four tasks share one heap, and the task that
// runs every millisecond must not be late.

#include <charconv>
#include <optional>
#include <string_view>
#include <tenure/containers.hpp>
#include <tenure/gc.hpp>
#include <utility>

#include "devices.hpp"
#include "kernel.hpp"
#include "settings.hpp"

using namespace tenure;

namespace {

#ifdef GATEWAY_DEFAULT_HEAP
Heap<64 * 1024> heap;
#else
Heap<64 * 1024> heap{RealTime{5'000}};
#endif

struct Topic {
  String name;
  Vector<int> history;                      // The last eight readings.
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

// These three are shared, so tasks touch them only in plain turns.
HashMap<String, Pointer<Topic>> topics;
const Pointer<Setting> settings = Make<Setting>();
Deque<String> journal;

Queue<Buffer, 8> empty_buffers, full_buffers;
Queue<Token<Report>, 16> reports;

void Log(String line) {
  if (journal.size() == 32) journal.pop_front();
  journal.push_back(std::move(line));
}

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

// "name=7" is a reading, and "name?3" asks for reports of the next three. "path:7" changes a
// setting, and "path:" removes it with all that is below it.
void Handle(std::string_view line) {
  const std::size_t sign = line.find_first_of("=?:");
  if (sign == line.npos) return;
  const std::string_view digits = line.substr(sign + 1);
  if (line[sign] == ':' && digits.empty()) settings->Remove(line.substr(0, sign));
  int number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc()) return;
  if (line[sign] == ':') return settings->Set(line.substr(0, sign), number);

  const Pointer<Topic> topic = FindTopic(line.substr(0, sign));
  if (line[sign] == '?') return Subscribe(topic, number);

  if (topic->history.size() == 8) topic->history.erase(topic->history.begin());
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

// The tree may change between any two of these turns, so each finds its place again by name.
void Describe(const Pointer<Setting>& setting, const String& path, String& text) {
  for (String name;;) {
    Pointer<Setting> child;
    std::optional<int> value;
    RunWithHeap([&] {
      child = setting->ChildAfter(name);
      if (child) value = child->value();
    });
    if (!child) return;
    const String child_path = path + '/' + name;
    if (value) (text += child_path + " = ").AppendNumber(*value) += '\n';
    Describe(child, child_path, text);
  }
}

// It takes many milliseconds to write a page, and nobody has to wait for that.
void ShowStatus() {
  RunWithHeap(Preemptible{}, [] {
    for (;;) {
      String page = "Settings\n";
      Describe(settings, "", page);
      page += "Latest\n";
      RunWithHeap([&] { page += journal.back(); });
      RunWithoutHeap([text = page.view()] { devices::Display(text); });
    }
  });
}

void Control() {
  for (devices::Period period; period.Await();) {
    RunWithHeap([&] {
      period.NoteWait();
      const int target = settings->Get("hall0/tank0/target").value_or(500);
      const Pointer<Topic> level = FindTopic("hall0/tank0");
      int output = 0;
      for (const int reading : level->history) output += target - reading;
      Log(String("valve ").AppendNumber(output));
    });
  }
  RunWithHeap([] { devices::ReportAndExit(GC::GetStats()); });
}

// Before the scheduler starts, `main` uses the heap without asking for it.
void ObserveSettings() {
  settings->Observe([](std::string_view path, std::optional<int> value) {
    String line = String(path) + (value ? " is now " : " was removed");
    if (value) line.AppendNumber(*value);
    Log(std::move(line));
  });
  settings->Observe([](std::string_view, std::optional<int>) { devices::CountChange(); });
  settings->Set("hall0/tank0/target", 500);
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
  ObserveSettings();
  StartTask<ShowStatus>("status", 1);
  StartTask<Parse>("parse", 2);
  StartTask<Publish>("publish", 3);
  StartTask<Control>("control", 4);
  vTaskStartScheduler();
}
