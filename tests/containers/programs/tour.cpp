// The listings of docs/containers.md.

#include <tenure/containers.hpp>

namespace {

using namespace tenure;

Heap<8192> heap;

bool Sequences() {
  Vector<int> samples = {3, 1, 2};
  samples.push_back(samples[0]);

  Deque<String> outbox;
  String& oldest = outbox.emplace_back("boot");
  outbox.push_back("ready");  // `oldest` is still valid.
  oldest += " ok";
  return samples.back() == 3 && outbox.front() == "boot ok";
}

bool Text() {
  String line = "pump ";
  line.AppendNumber(7).append(": ").AppendFixed(21.456F, 1);  // "pump 7: 21.5"
  line.AppendFormat(" [%04x]", 0xBEU);                        // "pump 7: 21.5 [00be]"
  return line == "pump 7: 21.5 [00be]";
}

bool Maps() {
  HashMap<String, int> counts;
  ++counts["door"];  // Only a new key is copied to the heap.

  TreeMultiMap<int, String> alarms = {{900, "water"}, {630, "wake"}};
  const auto next = alarms.lower_bound(700);  // The first at 700 or later: "water".
  return counts.at("door") == 1 && next->second == "water";
}

struct Counter {
  Function<int()> Reader() {
    return [this] { return ++count; };
  }
  int count = 0;
};

bool Callbacks() {
  const Function<int()> read = Make<Counter>()->Reader();
  GC::Collect();  // The captured `this` keeps the Counter alive.
  return read() == 1;
}

}  // namespace

int main() { return Sequences() && Text() && Maps() && Callbacks() ? 0 : 1; }
