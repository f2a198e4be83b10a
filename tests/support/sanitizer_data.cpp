// Leaves the sanitizers' megabytes of data out of the search for raw pointers, which stress mode
// makes at every allocation. A test that links this file must keep its raw pointers in globals that
// start as zero, because only those are still searched.

#include <link.h>

#include <cstddef>
#include <cstring>
#include <optional>

#include "tenure/gc.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names.
extern "C" char __data_start[], _edata[];

namespace sanitizer_data {
namespace {

using tenure::RamRange;

// Each check in the program is described in its initialised data.
const RamRange kDescriptions(__data_start, static_cast<std::size_t>(_edata - __data_start),
                             RamRange::kNoPointers);

// GCC keeps the tables of UndefinedBehaviorSanitizer in a shared library.
std::optional<RamRange> tables;

int LeaveOutTables(dl_phdr_info* module, std::size_t /*size*/, void* /*context*/) {
  if (std::strstr(module->dlpi_name, "libubsan") == nullptr) return 0;
  for (int i = 0; i != module->dlpi_phnum; ++i) {
    const auto& segment = module->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    tables.emplace(reinterpret_cast<void*>(module->dlpi_addr + segment.p_vaddr), segment.p_memsz,
                   RamRange::kNoPointers);
  }
  return 1;
}

[[maybe_unused]] const int kHasTables = dl_iterate_phdr(LeaveOutTables, nullptr);

}  // namespace
}  // namespace sanitizer_data
