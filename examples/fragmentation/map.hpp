#ifndef TENURE_EXAMPLES_FRAGMENTATION_MAP_HPP_
#define TENURE_EXAMPLES_FRAGMENTATION_MAP_HPP_

#include <algorithm>
#include <cstdint>

#include "board.hpp"

/// Draws where a gateway's messages lie in `ram`, and gives their total size.
template <typename Gateway, typename Ram>
std::size_t DrawMap(const Gateway& gateway, const Ram& ram) {
  constexpr std::size_t kCellBytes = 64;
  constexpr std::size_t kColumns = 64;
  char cells[sizeof ram / kCellBytes];
  std::fill_n(cells, sizeof cells, '.');

  std::size_t total = 0;
  for (const auto& message : gateway.messages()) {
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(message.data()) - reinterpret_cast<std::uintptr_t>(&ram);
    const bool is_newest = &message == &gateway.messages()[gateway.channel()];
    for (std::size_t byte = 0; byte < message.size(); ++byte) {
      cells[(offset + byte) / kCellBytes] = is_newest ? 'N' : '#';
    }
    total += message.size();
  }

  for (const char* row = cells; row != cells + sizeof cells; row += kColumns) {
    char line[kColumns + 1] = {};
    std::copy_n(row, kColumns, line);
    board::Print("  ", line, "\n");
  }
  board::Print("  ", total, " of ", sizeof ram, " bytes hold messages\n\n");
  return total;
}

#endif  // TENURE_EXAMPLES_FRAGMENTATION_MAP_HPP_
