// Firmware code that uses the heap. It compiles unchanged for a board and for a host.

#ifndef TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_
#define TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_

#include <string_view>
#include <tenure/containers.hpp>
#include <utility>

/// Packets that wait for a radio, which reads the oldest by DMA.
class Outbox {
 public:
  /// Gives false, and changes nothing, if the text is empty or the heap is full.
  bool Post(std::string_view text) {
    tenure::String packet;
    if (text.empty() || !packet.try_reserve(text.size())) return false;
    if (!packets_.try_reserve(packets_.size() + 1)) return false;
    packet = text;
    packets_.push_back(std::move(packet));
    return true;
  }

  /// The oldest packet, if any. It stays at this address until `FinishSending`.
  std::string_view StartSending() {
    if (packets_.empty()) return {};
    sending_ = tenure::Pointer<const char>(packets_.front().c_str());
    return packets_.front().view();
  }

  void FinishSending() {
    if (!sending_) return;
    sending_.reset();
    packets_.pop_front();
    if (packets_.empty()) packets_.shrink_to_fit();
  }

 private:
  tenure::Deque<tenure::String> packets_;
  tenure::Pin<const char> sending_;
};

#endif  // TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_
