// Uses every container, in an image that has no malloc.

#include <algorithm>

#include "tenure/containers.hpp"

namespace {

using namespace tenure;

Heap<8192> heap;
HashMap<String, Vector<int>> readings = {{"north", {3, 1}}};

}  // namespace

int main() {
  Deque<Function<void(String&)>> steps;
  HashSet<int> seen;
  readings["north"].push_back(2);
  std::sort(readings.at("north").begin(), readings.at("north").end());
  for (const int value : readings["north"]) {
    steps.push_front([value, &seen](String& text) {
      if (seen.insert(value).second) text.AppendNumber(value);
    });
  }

  String text = "=";
  for (const auto& step : steps) step(text);
  const TreeSet<int> sorted(seen.begin(), seen.end());
  const TreeMap<int, String> labels = {{1, String().AppendFixed(0.25F, 2)}};
  const TreeMultiMap<int, String> copies(labels.begin(), labels.end());
  if (copies.find(*sorted.begin())->second != "0.25") return 2;
  return text.substr(text.find('=') + 1) + "!" == "321!" ? 0 : 1;
}
