// A tree of named numbers, with observers. It knows nothing of tasks: its callers have the heap.

#ifndef TENURE_EXAMPLES_GATEWAY_SETTINGS_HPP_
#define TENURE_EXAMPLES_GATEWAY_SETTINGS_HPP_

#include <functional>
#include <optional>
#include <string_view>
#include <tenure/containers.hpp>
#include <tenure/gc.hpp>

/// A path names a setting below this one, as in "hall0/tank3/target".
class Setting {
 public:
  /// It is told the path, and the new value if the setting was not removed.
  using Observer = tenure::Function<void(std::string_view path, std::optional<int> value)>;

  /// The observer hears of every change that is made through this setting.
  void Observe(Observer observer);

  std::optional<int> Get(std::string_view path) const;

  /// Creates whatever is missing on the way.
  void Set(std::string_view path, int value);

  /// Removes the setting and all that are below it. Gives whether it existed.
  bool Remove(std::string_view path);

  /// The first child whose name comes after `name`, which is changed to that child's. Null at the
  /// end.
  tenure::Pointer<Setting> ChildAfter(tenure::String& name) const;

  std::optional<int> value() const { return value_; }

 private:
  void Notify(std::string_view path, std::optional<int> value) const;

  std::optional<int> value_;
  tenure::TreeMap<tenure::String, tenure::Pointer<Setting>, std::less<>> children_;
  tenure::Vector<Observer> observers_;
};

#endif  // TENURE_EXAMPLES_GATEWAY_SETTINGS_HPP_
