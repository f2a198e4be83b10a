// Firmware code that uses the heap. It compiles unchanged for a board and for a host.

#ifndef TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_
#define TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_

#include <algorithm>
#include <string_view>
#include <tenure/gc.hpp>

/// Packets that wait for a radio, which reads the oldest by DMA.
class Outbox {
 public:
  /// Gives false, and changes nothing, if the heap is full.
  bool Post(std::string_view text) {
    const auto bytes = tenure::TryMakeArray<char>(text.size());
    const auto packet = tenure::TryMake<Packet>(bytes, nullptr);
    if (!bytes || !packet) return false;
    std::copy(text.begin(), text.end(), bytes.begin());
    (newest_ ? newest_->next : oldest_) = packet;
    newest_ = packet;
    return true;
  }

  /// The oldest packet, if any. It stays at this address until `FinishSending`.
  std::string_view StartSending() {
    if (oldest_) sending_ = oldest_->bytes;
    return {sending_.get(), sending_.size()};
  }

  void FinishSending() {
    if (!sending_) return;
    sending_.reset();
    oldest_ = oldest_->next;
    if (!oldest_) newest_ = nullptr;
  }

 private:
  struct Packet {
    tenure::Pointer<char[]> bytes;
    tenure::Pointer<Packet> next;
  };

  tenure::Pointer<Packet> oldest_, newest_;
  tenure::Pin<char[]> sending_;
};

#endif  // TENURE_EXAMPLES_HOST_TEST_OUTBOX_HPP_
