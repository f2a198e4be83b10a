// The gateway's simulated hardware, and its measurements.

#ifndef TENURE_EXAMPLES_GATEWAY_DEVICES_HPP_
#define TENURE_EXAMPLES_GATEWAY_DEVICES_HPP_

#include <cstddef>
#include <string_view>
#include <tenure/gc.hpp>

#include "kernel.hpp"

namespace devices {

/// A frame is a few lines, each a C string in a field of its own.
inline constexpr std::size_t kLineBytes = 32;
inline constexpr std::size_t kFrameBytes = 3 * kLineBytes;

/// The receiver's interrupt calls one of these for each frame.
void Receive(char* frame);
void DropFrame();

/// Sends a message, which keeps the caller busy for a while.
void Transmit(std::string_view message);

/// Shows a page of text, and sleeps until the display can take another.
void Display(std::string_view page);

/// Stands for saving the settings.
void CountChange();

/// Releases a task every millisecond, and counts a miss if it is not back before the next is due.
class Period {
 public:
  /// Gives false after 10,000 periods.
  bool Await();

  /// The task has the heap. Notes how long after its release that is.
  void NoteWait() const;

 private:
  TickType_t release_ = xTaskGetTickCount();
};

[[noreturn]] void ReportAndExit(const tenure::HeapStats& heap);

}  // namespace devices

#endif  // TENURE_EXAMPLES_GATEWAY_DEVICES_HPP_
