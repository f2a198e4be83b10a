// The workload: a gateway that keeps the latest message of each channel.

#ifndef TENURE_EXAMPLES_FRAGMENTATION_GATEWAY_HPP_
#define TENURE_EXAMPLES_FRAGMENTATION_GATEWAY_HPP_

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

/// `Buffer` owns bytes, and has `data`, `size` and `reset`. Every gateway sees the same messages.
template <typename Buffer, Buffer (*kAllocate)(std::size_t)>
class Gateway {
 public:
  static constexpr std::size_t kChannels = 56;

  /// Takes messages until it has had `count`. Gives false if one finds no room, or was damaged.
  bool RunUntil(std::size_t count) {
    for (; received_ < count; ++received_) {
      // Channel 0 carries bulk transfers, and the others short reports.
      channel_ = random_() % kChannels;
      wanted_ = channel_ == 0 ? 512 + random_() % 2560 : 16 + random_() % 240;

      Buffer& message = messages_[channel_];
      const auto mark = static_cast<std::uint8_t>(channel_);
      const auto intact = std::count(message.data(), message.data() + message.size(), mark);
      if (static_cast<std::size_t>(intact) != message.size()) return false;

      message.reset();
      message = kAllocate(wanted_);
      if (message.data() == nullptr) return false;
      std::fill_n(message.data(), wanted_, mark);
    }
    return true;
  }

  const std::array<Buffer, kChannels>& messages() const { return messages_; }
  std::size_t received() const { return received_; }

  /// The channel and the size of the last message that it tried to store.
  std::size_t channel() const { return channel_; }
  std::size_t wanted() const { return wanted_; }

 private:
  std::array<Buffer, kChannels> messages_;
  std::minstd_rand random_;
  std::size_t received_ = 0, channel_ = 0, wanted_ = 0;
};

#endif  // TENURE_EXAMPLES_FRAGMENTATION_GATEWAY_HPP_
