#include "settings.hpp"

#include <utility>

using namespace tenure;

namespace {

// Takes the first name off the path.
std::string_view TakeName(std::string_view& path) {
  const std::string_view name = path.substr(0, path.find('/'));
  path.remove_prefix(name.size() == path.size() ? name.size() : name.size() + 1);
  return name;
}

}  // namespace

void Setting::Observe(Observer observer) { observers_.push_back(std::move(observer)); }

std::optional<int> Setting::Get(std::string_view path) const {
  if (path.empty()) return value_;
  const auto child = children_.find(TakeName(path));
  return child != children_.end() ? child->second->Get(path) : std::nullopt;
}

void Setting::Set(std::string_view path, int value) {
  if (std::string_view rest = path; rest.empty()) {
    value_ = value;
  } else {
    Pointer<Setting>& child = children_[String(TakeName(rest))];
    if (!child) child = Make<Setting>();
    child->Set(rest, value);
  }
  Notify(path, value);
}

bool Setting::Remove(std::string_view path) {
  std::string_view rest = path;
  const auto child = children_.find(TakeName(rest));
  if (child == children_.end()) return false;
  if (rest.empty()) {
    children_.erase(child);
  } else if (!child->second->Remove(rest)) {
    return false;
  }
  Notify(path, std::nullopt);
  return true;
}

Pointer<Setting> Setting::ChildAfter(String& name) const {
  const auto child = children_.upper_bound(name);
  if (child == children_.end()) return nullptr;
  name = child->first;
  return child->second;
}

void Setting::Notify(std::string_view path, std::optional<int> value) const {
  for (const Observer& observer : observers_) observer(path, value);
}
