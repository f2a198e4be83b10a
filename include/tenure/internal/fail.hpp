#ifndef TENURE_INTERNAL_FAIL_HPP_
#define TENURE_INTERNAL_FAIL_HPP_

#include "tenure/fault.hpp"

namespace tenure::internal {

/// Reports a fault that nothing can recover from: calls `OnFault`, and halts if that returns.
[[noreturn, gnu::cold]] void Fail(Fault fault, const void* address = nullptr);

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_FAIL_HPP_
