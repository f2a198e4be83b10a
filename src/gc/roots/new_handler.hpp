// Dead objects may own `malloc` memory, so an `operator new` that finds none has the heap collect.

#ifndef TENURE_SRC_GC_ROOTS_NEW_HANDLER_HPP_
#define TENURE_SRC_GC_ROOTS_NEW_HANDLER_HPP_

namespace tenure::internal {

/// Installs the handler that does so, unless the program has its own or never calls `operator new`.
/// The handler removes itself once a collection has freed nothing, so that the request can fail. So
/// this must be called again before anything more becomes garbage.
void ArmNewHandler();

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_NEW_HANDLER_HPP_
