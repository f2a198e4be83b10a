// Makes, stocks and releases the nodes of tables and trees.

#include "nodes.hpp"

#include <new>

#include "allocate.hpp"
#include "tenure/internal/containers/admit.hpp"

namespace tenure::internal {
namespace {

Link* NewNode(const HeadType& type) {
  void* const payload = AllocateObject(*type.node, IfFull::kGiveNull);
  return payload != nullptr ? ::new (payload) Link{0, {}} : nullptr;
}

void Push(Slot& list, Link* node) {
  node->next.Set(list.value());
  list.Set(WordOf(node));
}

std::size_t NodesIn(const Slot& owner) {
  const Head* const head = TargetOf<Head>(owner);
  return head != nullptr ? head->size + head->spares : 0;
}

TENURE_INTERNAL_FAST bool IsFull(const Head* head) {
  return head == nullptr || head->size >= head->word;
}

[[gnu::noinline]] Link* TakeNodeSlowly(Slot& owner, const HeadType& type) {
  const bool grows = IsFull(TargetOf<Head>(owner));
  if (grows) type.grow(owner, type);
  for (bool has_failed = false;; has_failed = true) {  // A failure's erasures may leave a spare.
    if (Head* const head = TargetOf<Head>(owner); head != nullptr && head->spares != 0) {
      Link* const node = TargetOf<Link>(head->spare);
      head->spare.Set(node->next.Take());
      --head->spares;
      return node;
    }
    if (has_failed) Fail(Fault::kOutOfMemory);
    const auto allocate = [&] { return NewNode(type); };
    if (Link* const node = grows ? AllocateAfterGrowth(allocate) : allocate()) return node;
  }
}

[[gnu::noinline]] void DestroyWarily(Head* head, Link* node) {
  const Use use_head(head);
  const Use use(node);
  TypeOfHead(head).destroy_element(node);
}

}  // namespace

Link* TakeNodeQuietly(const Head* head, const TypeInfo& node) noexcept {
  if (IsFull(head) || head->spares != 0) return nullptr;
  void* const payload = AllocateFromRun(node, GranulesFor(node.size));
  return payload != nullptr ? ::new (payload) Link{0, {}} : nullptr;
}

Link* TakeNode(Slot& owner, const HeadType& type) noexcept {
  Link* const node = TakeNodeQuietly(TargetOf<Head>(owner), *type.node);
  return node != nullptr ? node : TakeNodeSlowly(owner, type);
}

void ReturnNode(Head* head, Link* node) noexcept {
  if (head == nullptr || head->size + head->spares >= head->reserved) return;
  Push(head->spare, node);
  ++head->spares;
}

void DestroyElement(Head* head, Link* node) {
  const HeadType& type = TypeOfHead(head);
  node->word = 0;
  if (type.destroy_element != nullptr) {
    type.destroys_quietly ? type.destroy_element(node) : DestroyWarily(head, node);
  }
  if (head->reserved != 0) ReturnNode(head, node);
}

void DiscardNode(Head* head, Link* node, const Link* twin) noexcept {
  const Use use(twin);
  DestroyElement(head, node);
  if (twin != nullptr && twin->word == 0) Fail(Fault::kOutOfRange, twin);
}

void InstallHead(Slot& owner, Head* head) noexcept {
  Head* const old = TargetOf<Head>(owner);
  owner.Set(WordOf(head));
  if (old != nullptr) Release(old);
}

void DropHead(Slot& owner) noexcept {
  if (!IsInDyingObject(&owner)) InstallHead(owner, nullptr);
}

// Elements with no destructor are left as they are, for an old iterator.
void Release(Head* head) noexcept {
  const HeadType& type = TypeOfHead(head);
  if (--head->owners != 0 || type.destroy_element == nullptr) return;
  head->reserved = 0;
  type.clear(head);
}

// Each allocation may change the container, and so what is missing.
bool ReserveNodes(Slot& owner, const HeadType& type, std::size_t count,
                  Head* (*new_head)(const HeadType&, std::size_t), void (*move_in)(Slot&, Head*)) {
  if (count > kTooManyBytes / type.node->size) return false;
  AdmitCaller();
  const Use use(&owner);
  Slot next_head;
  Slot stock;
  for (std::size_t stocked = 0;;) {
    if (!HasRoomFor(owner, count) && next_head.value() == 0) {
      next_head.Set(WordOf(new_head(type, count)));
      if (next_head.value() == 0) return false;
    } else if (NodesIn(owner) + stocked < count) {
      Link* const node = NewNode(type);
      if (node == nullptr) return false;
      Push(stock, node);
      ++stocked;
    } else {
      break;
    }
  }

  if (!HasRoomFor(owner, count)) move_in(owner, TargetOf<Head>(next_head));
  Head* const head = TargetOf<Head>(owner);
  if (head->reserved < count) head->reserved = count;
  while (Link* const node = TargetOf<Link>(stock)) {
    stock = node->next;
    ReturnNode(head, node);
  }
  return true;
}

void DropSpares(Slot& owner) {
  Head* const head = TargetOf<Head>(owner);
  if (head == nullptr) return;
  AdmitCaller();
  head->reserved = 0;
  head->spares = 0;
  head->spare.Take();
  if (head->size == 0 && head->functors.value() == 0) InstallHead(owner, nullptr);
}

}  // namespace tenure::internal
