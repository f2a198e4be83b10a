// A random program on a `TreeMultiMap`: order among equal keys, hints, bounds, iterators that are
// kept through other changes, and the tree's balance.

#include <iterator>
#include <map>
#include <utility>

#include "elements.hpp"
#include "model.hpp"

namespace model::tree {
namespace {

using Tree = tenure::TreeMultiMap<int, int>;
using Model = std::multimap<int, int>;
using tenure::internal::Branch;

constexpr std::size_t kKeys = 24;
constexpr std::size_t kMostElements = 80;

// Checks the rules of a red-black tree, and gives the black nodes on each path down.
int BlackHeight(const Branch* node, const tenure::internal::Link* parent) {
  using namespace tenure::internal;
  if (node == nullptr) return 0;
  MODEL_CHECK(NextOf(node) == parent);
  MODEL_CHECK(node->word == kBlack || (node->word == kRed && parent->word == kBlack));
  const int height = BlackHeight(ChildOf(node, kLeft), node);
  MODEL_CHECK(BlackHeight(ChildOf(node, kRight), node) == height);
  return height + (node->word == kBlack ? 1 : 0);
}

class Comparison {
 public:
  explicit Comparison(Choices& choices) : choices_(choices) {}

  void Run() {
    while (choices_.Remain()) {
      TakeStep(choices_.Value(kKeys));
      Disturb(choices_);
      Compare();
    }
  }

 private:
  // Every element has a value of its own, so equal values mean the same position.
  void CheckSame(const Tree::const_iterator& found, Model::const_iterator expected) const {
    MODEL_CHECK((found == tree_.end()) == (expected == model_.end()));
    if (expected != model_.end()) MODEL_CHECK(*found == *expected);
  }

  void TakeStep(int key) {
    const std::pair<const int, int> element(key, ++serial_);
    const auto offset = static_cast<std::ptrdiff_t>(choices_.Below(model_.size() + 1));
    switch (model_.size() < kMostElements ? choices_.Below(12) : 0) {
      case 0:
        if (kept_model_ != model_.end() && kept_model_->first == key) KeepTheEnd();
        if (choices_.OneIn(3)) MODEL_CHECK(tree_.erase(key) == model_.erase(key));
        break;
      case 1:
      case 2:
        if (kept_model_ == model_.end()) return KeepAt(offset);
        kept_ = tree_.erase(kept_);
        kept_model_ = model_.erase(kept_model_);
        break;
      case 3:
        return KeepAt(offset);
      case 4:
        if (kept_model_ != model_.begin()) --kept_, --kept_model_;
        break;
      case 5:
        CheckSame(tree_.lower_bound(key), model_.lower_bound(key));
        CheckSame(tree_.upper_bound(key), model_.upper_bound(key));
        CheckSame(tree_.equal_range(key).second, model_.upper_bound(key));
        MODEL_CHECK(tree_.count(key) == model_.count(key));
        break;
      case 6:
        return CheckSame(tree_.insert(std::next(tree_.begin(), offset), element),
                         model_.insert(std::next(model_.begin(), offset), element));
      case 7:
        return CheckSame(tree_.emplace_hint(tree_.lower_bound(key), element),
                         model_.emplace_hint(model_.lower_bound(key), element));
      case 8:
        if (choices_.OneIn(8)) MODEL_CHECK(Tree(tree_) == tree_);
        break;
      default:
        return CheckSame(tree_.insert(element), model_.insert(element));
    }
  }

  void KeepAt(std::ptrdiff_t offset) {
    kept_ = std::next(tree_.begin(), offset);
    kept_model_ = std::next(model_.begin(), offset);
  }
  void KeepTheEnd() { KeepAt(static_cast<std::ptrdiff_t>(model_.size())); }

  void Compare() const {
    CheckSame(kept_, kept_model_);
    MODEL_CHECK(tree_.size() == model_.size());
    auto each = tree_.begin();
    for (const auto& element : model_) MODEL_CHECK(*each++ == element);
    MODEL_CHECK(each == tree_.end());
    if (model_.empty()) return;

    const tenure::internal::Link* head = tree_.begin().node();
    while (head->word != tenure::internal::kHeadOfTree) head = NextOf(head);
    BlackHeight(static_cast<const Branch*>(NextOf(head)), head);
  }

  Choices& choices_;
  Tree tree_;
  Model model_;
  Tree::iterator kept_ = tree_.end();
  Model::iterator kept_model_ = model_.end();
  int serial_ = 0;
};

const Program kProgram("TreeMultiMap", [](Choices& choices) { Comparison(choices).Run(); });

}  // namespace
}  // namespace model::tree
