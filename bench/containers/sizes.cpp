// Makes a container's commonest calls, for one element type or for COUNT of them.

#include "tenure/containers.hpp"

namespace sizes {

volatile int opaque = 0;

template <int kKind>
struct Reading {
  int time, value;
};

template <int kKind>
void UseNone() {}

template <int kKind>
void UseString() {
  tenure::String text = "value ";
  text.AppendNumber(opaque + kKind);
  text += " mV";
  opaque = text.substr(1) == "alue" ? 1 : text[0];
}

template <int kKind>
void UseAppendFixed() {
  static volatile float reading = 0;
  UseString<kKind>();
  opaque = tenure::String().AppendFixed(float{reading}, kKind)[0];
}

template <int kKind>
void UseAppendFormat() {
  UseString<kKind>();
  opaque = tenure::String().AppendFormat("%d", opaque + kKind)[0];
}

template <typename Sequence>
void UseSequence() {
  Sequence readings;
  while (opaque != 0) readings.push_back({opaque, opaque});
  readings.erase(readings.begin());
  for (const auto& reading : readings) opaque = reading.value;
  opaque = readings[0].time;
}

template <int kKind>
void UseVector() {
  UseSequence<tenure::Vector<Reading<kKind>>>();
}

template <int kKind>
void UseDeque() {
  UseSequence<tenure::Deque<Reading<kKind>>>();
}

template <typename Map>
void UseMap() {
  Map readings;
  while (opaque != 0) readings[int{opaque}].value = opaque;
  opaque = static_cast<int>(readings.erase(int{opaque}) + readings.count(int{opaque}));
  for (const auto& entry : readings) opaque = entry.second.value;
}

template <int kKind>
void UseHashMap() {
  UseMap<tenure::HashMap<int, Reading<kKind>>>();
}

template <int kKind>
void UseTreeMap() {
  UseMap<tenure::TreeMap<int, Reading<kKind>>>();
}

template <typename Set>
void UseSet() {
  using Id = typename Set::key_type;
  Set ids;
  while (opaque != 0) ids.insert(Id{opaque});
  opaque = static_cast<int>(ids.erase(Id{opaque}) + ids.count(Id{opaque}));
  for (const Id id : ids) opaque = static_cast<int>(id);
}

template <int kKind>
void UseHashSet() {
  enum class Id : int {};
  UseSet<tenure::HashSet<Id>>();
}

template <int kKind>
void UseTreeSet() {
  enum class Id : int {};
  UseSet<tenure::TreeSet<Id>>();
}

template <int kKind>
void UseFunction() {
  const tenure::Function<void(Reading<kKind>)> callback = [gain = opaque](Reading<kKind> reading) {
    opaque = gain * reading.value;
  };
  callback({opaque, opaque});
}

template <int kKind>
void UseAll() {
  UseString<kKind>();
  UseVector<kKind>();
  UseDeque<kKind>();
  UseHashMap<kKind>();
  UseHashSet<kKind>();
  UseTreeMap<kKind>();
  UseTreeSet<kKind>();
  UseFunction<kKind>();
}

struct Node {
  tenure::Pointer<Node> next;
};

}  // namespace sizes

int main() {
  const tenure::Heap<4096> heap;
  const auto node = tenure::Make<sizes::Node>();
  node->next = tenure::Make<sizes::Node>();
  sizes::USE<1>();
  if constexpr (COUNT == 2) sizes::USE<2>();
  tenure::GC::Collect();
}
