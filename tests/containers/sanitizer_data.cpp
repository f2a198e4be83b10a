// The sanitizers describe each of their checks in initialised data, which for these templates comes
// to many megabytes. Stress mode would search all of that at every allocation. The tests keep no
// raw pointer to a collected object in an initialised global, so the search can leave it out.

#include <cstddef>

#include "tenure/gc.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names.
extern "C" char __data_start[], _edata[];

namespace sanitizer_data {

const tenure::RamRange kLeftOut(__data_start, static_cast<std::size_t>(_edata - __data_start),
                                tenure::RamRange::kNoPointers);

}  // namespace sanitizer_data
