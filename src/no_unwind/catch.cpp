// A `catch` links, and is never entered: the standard containers have one that cleans up and throws
// again. This is an archive member so that tenure::no_heap's version, which forbids it, can win.

#include <exception>

extern "C" [[gnu::used]] void __cxa_end_catch() { std::terminate(); }
