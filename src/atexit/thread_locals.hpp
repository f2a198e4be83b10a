#ifndef TENURE_SRC_ATEXIT_THREAD_LOCALS_HPP_
#define TENURE_SRC_ATEXIT_THREAD_LOCALS_HPP_

namespace tenure::internal {

/// As `RegisterAtexit`, for an entry that only the calling task runs.
int RegisterThreadLocal(void (*destructor)(void*), void* object);

}  // namespace tenure::internal

#endif  // TENURE_SRC_ATEXIT_THREAD_LOCALS_HPP_
