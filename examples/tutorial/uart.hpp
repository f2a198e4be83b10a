// A UART that sends by DMA, imitated with a timer interrupt and QEMU's console.

#ifndef TENURE_EXAMPLES_TUTORIAL_UART_HPP_
#define TENURE_EXAMPLES_TUTORIAL_UART_HPP_

#include <cstddef>

namespace uart {

/// Returns at once. The bytes are read one by one, for as long as `IsBusy` gives true.
void StartDma(const char* bytes, std::size_t count);
bool IsBusy();

}  // namespace uart

#endif  // TENURE_EXAMPLES_TUTORIAL_UART_HPP_
