#include "referrers.hpp"

#include "../roots/barrier.hpp"

namespace tenure::internal {
namespace {

constexpr Cost kBucketCost = 42;
constexpr Cost kFieldCost = 46;
constexpr Cost kRootCost = 80;

}  // namespace

void Referrers::Open(void* table, std::size_t entries) {
  entries_ = static_cast<Entry*>(table);
  heads_ = reinterpret_cast<Link*>(entries_ + entries);
  capacity_ = entries;
}

void Referrers::Reset(const Range& window, bool is_one_object) {
  window_ = window;
  count_ = 0;
  has_overflowed_ = false;
  const std::size_t buckets = is_one_object ? 1 : (capacity_ / 4 + 1) * 2;
  for (shift_ = 0; BucketOf(window.end - 1) >= buckets;) ++shift_;
}

[[gnu::noinline]] void Referrers::Add(Word slot, Granule target) {
  const std::size_t bucket = BucketOf(target);
  const std::uint16_t first = First(bucket);
  if (first != kNone && entries_[first].slot == slot) return;
  if (count_ == capacity_) {
    has_overflowed_ = true;
    return;
  }
  entries_[count_] = {slot, first, static_cast<std::uint16_t>(bucket)};
  heads_[bucket] = static_cast<std::uint16_t>(count_++);
}

Cost Referrers::CostOf(const Range& object, Cost most) const {
  Cost cost = 0;
  const std::size_t last = BucketOf(object.end - 1);
  for (std::size_t bucket = BucketOf(object.begin); bucket <= last && cost <= most; ++bucket) {
    cost += kBucketCost;
    for (std::uint16_t at = First(bucket); at != kNone && cost <= most; at = entries_[at].next) {
      cost += entries_[at].slot - arena.base() < arena.bytes() ? kFieldCost : kRootCost;
    }
  }
  return cost;
}

// An object may slide by less than its length, so a slot that was recorded twice could be moved
// twice. Each is therefore first put out of range, and its entry on a list of its own.
void Referrers::Redirect(const Range& object, Word distance) {
  const Word aside = 2 * arena.bytes();
  std::uint16_t found = kNone;
  const std::size_t last = BucketOf(object.end - 1);
  for (std::size_t bucket = BucketOf(object.begin); bucket <= last; ++bucket) {
    heads_[bucket] = First(bucket);
    for (Link* link = &heads_[bucket]; *link != kNone;) {
      Entry& entry = entries_[*link];
      auto* const slot = reinterpret_cast<AnyWord*>(entry.slot);
      if (Barrier::IsFiled(entry.slot) && object.Contains(arena.TargetOf(*slot))) {
        *slot += aside;
        const std::uint16_t index = *link;
        *link = entry.next;
        entry.next = found;
        found = index;
      } else {
        link = &entry.next;
      }
    }
  }
  for (; found != kNone; found = entries_[found].next) {
    *reinterpret_cast<AnyWord*>(entries_[found].slot) += distance - aside;
  }
}

}  // namespace tenure::internal
