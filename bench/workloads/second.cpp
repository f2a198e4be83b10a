// Workloads that are shaped like parts of an application. docs/benchmarks.md defines them.

#include <cstdint>
#include <utility>

#include "../workload.hpp"
#include ALLOCATOR

namespace bench {

struct Setting {
  Handle<Setting> first_child, sibling;
  Buffer name, text;
  U32 number;
};

inline Buffer MakeText(U32 length, U32 seed) {
  Buffer text = MakeBuffer(length + 1);
  for (U32 i = 0; i < length; ++i) text[i] = static_cast<std::uint8_t>('a' + (seed + i) % 16);
  text[length] = 0;
  return text;
}

inline Handle<Setting> Parse(Random& random, U32 depth, U32& nodes) {
  ++nodes;
  const U32 choice = random.Next();
  Handle<Setting> setting = Make<Setting>();
  setting->name = MakeText(3 + choice % 8, choice);
  if (depth != 0 && (choice >> 8) % 4 != 0) {
    for (U32 children = 1 + (choice >> 12) % 5; children != 0; --children) {
      Handle<Setting> child = Parse(random, depth - 1, nodes);
      child->sibling = std::move(setting->first_child);
      setting->first_child = std::move(child);
    }
  } else if ((choice & 0x10000) != 0) {
    setting->text = MakeText(4 + (choice >> 20) % 24, choice);
  } else {
    setting->number = choice;
  }
  return setting;
}

inline U32 Digest(const Setting* setting) {
  U32 sum = 0;
  for (; setting != nullptr; setting = setting->sibling.get()) {
    sum = 31 * sum + setting->name[0] + setting->number + (setting->text ? setting->text[3] : 0U) +
          Digest(setting->first_child.get());
  }
  return sum;
}

inline Outcome Documents() {
  Handle<Setting> sections[12];
  Random random;
  U32 nodes = 0;
  U32 sum = 0;
  while (nodes < 20000) {
    const Handle<Setting> document = Parse(random, 3, nodes);
    sum += Digest(document.get());
    if (document->first_child && random.Next() % 4 == 0) {
      Handle<Setting> adopted = std::move(document->first_child);
      document->first_child = std::move(adopted->sibling);
      sections[random.Next() % 12] = std::move(adopted);
    }
  }
  for (const Handle<Setting>& section : sections) sum += Digest(section.get());
  return {nodes, sum};
}

struct Fragment {
  Handle<Fragment> earlier;
  Buffer bytes;
  U32 size;
};

struct Flow {
  Handle<Fragment> newest;
  U32 received, expected;
};

inline Outcome Packets() {
  constexpr U32 kFragments = 20000;
  Handle<Flow> flows[10];
  Buffer unacknowledged[3];
  Random random;
  U32 sum = 0;
  for (U32 i = 0, sent = 0; i < kFragments; ++i) {
    const U32 choice = random.Next();
    Handle<Flow>& flow = flows[choice % 10];
    if (!flow || (choice >> 4) % 64 == 0) {  // A flow begins, or times out and begins again.
      flow = Make<Flow>();
      flow->expected = (choice & 0x400) != 0 ? 40 : 300 + (choice >> 11) % 1200;
    }
    Handle<Fragment> fragment = Make<Fragment>();
    fragment->size = (choice >> 24) % 4 == 0 ? 20 : 102;
    fragment->bytes = MakeBuffer(fragment->size);
    fragment->bytes[0] = static_cast<std::uint8_t>(i);
    flow->received += fragment->size;
    fragment->earlier = std::move(flow->newest);
    flow->newest = std::move(fragment);
    if (flow->received < flow->expected) continue;

    Buffer packet = MakeBuffer(flow->received);
    for (const Fragment* part = flow->newest.get(); part != nullptr; part = part->earlier.get()) {
      flow->received -= part->size;
      packet[flow->received] = part->bytes[0];
    }
    flow = nullptr;
    Buffer& place = unacknowledged[sent++ % 3];
    if (place) sum = 31 * sum + place[0];
    place = std::move(packet);
  }
  return {kFragments, sum};
}

inline U32 timers_released = 0;  // Not in the checksum: allocators destroy at different times.

struct Timer {
  ~Timer() { ++timers_released; }

  Handle<Timer> left, right;
  U32 due, period, context[3];
};

// A skew heap, with the earliest timer on top.
inline Handle<Timer> Merge(Handle<Timer> a, Handle<Timer> b) {
  if (!a) return b;
  if (!b) return a;
  if (b->due < a->due) std::swap(a, b);
  Handle<Timer> merged = Merge(std::move(a->right), std::move(b));
  a->right = std::move(a->left);
  a->left = std::move(merged);
  return a;
}

inline Outcome Timers() {
  constexpr U32 kExpiries = 5000;
  Handle<Timer> pending;
  Random random;
  const auto start = [&](U32 now) {
    const U32 choice = random.Next();
    Handle<Timer> timer = Make<Timer>();
    timer->due = now + (1 + choice % 16) * (1U << (choice >> 8) % 10);
    timer->period = (choice >> 16) % 16 == 0 ? 200 : 0;
    timer->context[0] = choice;
    pending = Merge(std::move(pending), std::move(timer));
  };
  for (int i = 0; i < 150; ++i) start(0);
  U32 sum = 0;
  for (U32 i = 0; i < kExpiries; ++i) {
    Handle<Timer> expired = std::move(pending);
    pending = Merge(std::move(expired->left), std::move(expired->right));
    sum = 31 * sum + expired->context[0];
    if (expired->period != 0 && random.Next() % 8 != 0) {
      expired->due += expired->period;
      pending = Merge(std::move(pending), std::move(expired));
    } else {
      start(expired->due);
    }
  }
  return {kExpiries, sum};
}

struct Widget {
  Handle<Widget> next;
  Buffer label;
  std::uint16_t box[4];
  U32 style[6];
};

struct Stroke {
  Handle<Stroke> under;
  U32 shape;
};

inline Outcome Screens() {
  Handle<Widget> screens[4];  // A stack: the ones beneath stay, untouched, for "back".
  Random random;
  U32 depth = 0;
  U32 objects = 0;
  U32 sum = 0;
  while (objects < 50000) {
    if (depth == 4 || (depth > 1 && random.Next() % 2 == 0)) {
      screens[--depth] = nullptr;
    } else {
      Handle<Widget>& screen = screens[depth++];
      for (U32 count = 10 + random.Next() % 50; count != 0; --count, objects += 2) {
        Handle<Widget> widget = Make<Widget>();
        widget->style[0] = random.Next();
        widget->label = MakeText(2 + widget->style[0] % 14, count);
        widget->next = std::move(screen);
        screen = std::move(widget);
      }
    }
    for (U32 frames = 1 + random.Next() % 12; frames != 0; --frames) {
      Handle<Stroke> drawing;
      for (Widget* widget = screens[depth - 1].get(); widget != nullptr;
           widget = widget->next.get()) {
        if (widget->style[0] % 8 == 0) {  // It shows a reading.
          widget->label = MakeText(5, frames);
          ++objects;
        }
        Handle<Stroke> stroke = Make<Stroke>();
        stroke->shape = widget->label[0];
        stroke->under = std::move(drawing);
        drawing = std::move(stroke);
      }
      for (const Stroke* stroke = drawing.get(); stroke != nullptr; stroke = stroke->under.get()) {
        sum = 31 * sum + stroke->shape;
        ++objects;
      }
    }
  }
  return {objects, sum};
}

inline constexpr Workload kWorkloads[] = {{Documents, 0}, {Packets, 0}, {Timers, 0}, {Screens, 0}};

}  // namespace bench

int main() { bench::RunRequested<bench::Allocator>(bench::kWorkloads); }
