// libc++ keeps the new handler in the object files that hooks.cpp replaces, and `nothrow` too.
// libstdc++ has one for them alone, which stays.

#include <new>
#include <utility>

#ifdef _LIBCPP_VERSION

namespace {
std::new_handler chosen_handler = nullptr;
}  // namespace

namespace std {

[[gnu::used]] const nothrow_t nothrow{};

[[gnu::used]] new_handler get_new_handler() noexcept { return chosen_handler; }

[[gnu::used]] new_handler set_new_handler(new_handler handler) noexcept {
  return exchange(chosen_handler, handler);
}

}  // namespace std

#endif
