// The entry points of ../entry_points.cpp as one two-instruction function. Under the Arm procedure
// call standard it may ignore its arguments, and a caller that expects no result ignores the zero.

extern "C" {

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] int tenure_atexit_discard_anchor() noexcept { return 0; }

#define TENURE_DISCARD(name) \
  [[gnu::used, gnu::alias("tenure_atexit_discard_anchor")]] int Discard##name() noexcept asm(#name)

TENURE_DISCARD(__cxa_atexit);
TENURE_DISCARD(__aeabi_atexit);
TENURE_DISCARD(atexit);
TENURE_DISCARD(on_exit);
TENURE_DISCARD(__cxa_finalize);
TENURE_DISCARD(__call_exitprocs);
[[gnu::weak]] TENURE_DISCARD(__cxa_thread_atexit);

[[gnu::weak, gnu::used]] void* __dso_handle;

}  // extern "C"
