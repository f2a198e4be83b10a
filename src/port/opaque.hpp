#ifndef TENURE_SRC_PORT_OPAQUE_HPP_
#define TENURE_SRC_PORT_OPAQUE_HPP_

/// Keeps a function in the image under its own name, and each call of it a call with the arguments
/// as written, even under link-time optimisation. tenure-audit counts on that.
#ifdef __clang__
#define TENURE_OPAQUE [[gnu::used, gnu::noinline]]
#else
#define TENURE_OPAQUE [[gnu::used, gnu::noipa]]
#endif

#endif  // TENURE_SRC_PORT_OPAQUE_HPP_
