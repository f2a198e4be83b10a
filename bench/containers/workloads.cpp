// Workloads written once for Tenure's containers and the standard library's. docs/containers.md
// defines them.

#include <utility>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {

inline String TopicName(U32 number) {
  String name = "site/";
  AppendNumber(name, number / 8);
  name += number % 2 == 0 ? "/door/" : "/temperature/";
  AppendNumber(name, number % 8);
  return name;
}

inline Outcome Text() {
  constexpr U32 kLines = 4000;
  constexpr const char* kFields[] = {"t", "rssi", "battery", "humidity"};
  Random random;
  Deque<String> outbox;
  U32 sum = 0;
  for (U32 i = 0; i < kLines; ++i) {
    String line = TopicName(random.Next() % 256) + " {";
    for (U32 fields = 1 + random.Next() % 6; fields != 0; --fields) {
      line += kFields[fields % 4];
      line += ':';
      AppendNumber(line, random.Next() % 10000);
      line += fields != 1 ? ", " : "}";
    }
    outbox.push_back(std::move(line));
    if (outbox.size() > 16) {
      const String topic = outbox.front().substr(0, outbox.front().find(' '));
      sum = 31 * sum + outbox.front().size() + static_cast<U32>(topic.back());
      outbox.pop_front();
    }
  }
  return {kLines, sum};
}

template <typename Key>
Outcome Keyed(Key (*make_key)(U32)) {
  constexpr U32 kSteps = 20000;
  constexpr U32 kKeys = 256;
  struct Reading {
    U32 count, total;
  };
  Vector<Key> keys;
  for (U32 i = 0; i < kKeys; ++i) keys.push_back(make_key(i));

  Random random;
  HashMap<Key, Reading> table;
  U32 sum = 0;
  for (U32 i = 0; i < kSteps; ++i) {
    const Key& key = keys[random.Next() % kKeys];
    if (const U32 choice = random.Next() % 10; choice < 4) {
      Reading& reading = table[key];
      ++reading.count;
      reading.total += i;
    } else if (choice < 8) {
      if (const auto found = table.find(key); found != table.end()) sum += found->second.total;
    } else {
      sum += table.erase(key);
    }
    if (i % 1000 == 0) {
      for (const auto& entry : table) sum += entry.second.count;
    }
  }
  return {kSteps, sum};
}

inline Outcome Names() { return Keyed<String>(TopicName); }
inline Outcome Numbers() {
  return Keyed<U32>([](U32 index) { return 0x18FE0000 + 37 * index; });
}

class Bus {
 public:
  static constexpr U32 kTopics = 8;

  void Subscribe(U32 topic, U32 weight) {
    Vector<Function<void(U32)>>& subscribers = subscribers_[topic];
    if (subscribers.size() == 4) subscribers.erase(subscribers.begin());
    subscribers.push_back([this, weight](U32 value) { sum_ += weight * value; });
  }

  void Post(U32 topic, U32 value) {
    queue_.push_back([this, topic, value] {
      for (const auto& subscriber : subscribers_[topic]) subscriber(value);
    });
  }

  void RunAll() {
    while (!queue_.empty()) {
      const Function<void()> event = std::move(queue_.front());
      queue_.pop_front();
      event();
    }
  }

  U32 sum() const { return sum_; }

 private:
  Vector<Function<void(U32)>> subscribers_[kTopics];
  Deque<Function<void()>> queue_;
  U32 sum_ = 0;
};

inline Outcome Dispatch() {
  constexpr U32 kEvents = 20000;
  Random random;
  Bus bus;
  for (U32 i = 0; i < kEvents; ++i) {
    if (i % 16 == 0) bus.Subscribe(random.Next() % Bus::kTopics, i);
    bus.Post(random.Next() % Bus::kTopics, i);
    if (random.Next() % 8 == 0) bus.RunAll();
  }
  return {kEvents, bus.sum()};
}

inline constexpr Workload kWorkloads[] = {{Text, 0}, {Names, 0}, {Numbers, 0}, {Dispatch, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
