// Finds static data and `malloc`'s memory on Linux. On other hosts nothing moves.

#include "../ram.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "malloc_blocks.hpp"

namespace tenure::internal::port {
namespace {

using Word = std::uintptr_t;

struct ModuleSearch {
  Visitor visit;
  Word context;
  // Thread-local blocks, and the pages of .bss, are anonymous mappings.
  bool wants_anonymous_parts;
};

bool Contains(const dl_phdr_info& module, Word address) {
  for (int i = 0; i != module.dlpi_phnum; ++i) {
    const auto& segment = module.dlpi_phdr[i];
    const Word begin = module.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && address - begin < segment.p_memsz) return true;
  }
  return false;
}

int VisitModule(dl_phdr_info* module, std::size_t /*size*/, void* argument) {
  const ModuleSearch& search = *static_cast<const ModuleSearch*>(argument);
  // A sanitizer's own library has megabytes of tables, and none of the program's pointers.
  if (module->dlpi_name[0] != '\0' && Contains(*module, SanitizerAddress())) return 0;
  for (int i = 0; i != module->dlpi_phnum; ++i) {
    const auto& segment = module->dlpi_phdr[i];
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      const Word begin = module->dlpi_addr + segment.p_vaddr;
      const Word end = search.wants_anonymous_parts
                           ? begin + segment.p_memsz
                           : ((begin + segment.p_filesz - 1) | (getauxval(AT_PAGESZ) - 1)) + 1;
      search.visit(begin, end, search.context);
    } else if (segment.p_type == PT_TLS && search.wants_anonymous_parts) {
      const auto block = reinterpret_cast<Word>(module->dlpi_tls_data);
      if (block != 0) search.visit(block, block + segment.p_memsz, search.context);
    }
  }
  return 0;
}

// Passes over the pages of a large area that have never been used, and so hold no pointer.
void VisitUsedPages(Word begin, Word end, Word context) {
  constexpr Word kLarge = Word{1} << 20;
  const ModuleSearch& search = *reinterpret_cast<const ModuleSearch*>(context);
  const int file = end - begin < kLarge ? -1 : open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    const Word page_bytes = getauxval(AT_PAGESZ);
    std::uint64_t states[512];
    for (Word page = begin / page_bytes; page * page_bytes < end;) {
      const auto offset = static_cast<off_t>(page * sizeof states[0]);
      if (pread(file, states, sizeof states, offset) != sizeof states) break;
      for (const std::uint64_t state : states) {
        const Word first = page++ * page_bytes;
        if (first >= end || state >> 62 != 0) continue;  // The bits say present, and swapped out.
        if (begin < first) search.visit(begin, first, search.context);
        begin = first + page_bytes;
      }
    }
    close(file);
  }
  if (begin < end) search.visit(begin, end, search.context);
}

int NoteStaticSanitizer(dl_phdr_info* program, std::size_t /*size*/, void* is_static) {
  *static_cast<bool*>(is_static) = Contains(*program, SanitizerAddress());
  return 1;  // The first module is the program.
}

// The directory has two links of its own, and one for each thread.
bool IsOnlyThread() {
  struct stat threads = {};
  return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

void VisitIfAnonymous(const char* line, Visitor visit, Word context) {
  Word begin = 0, end = 0, inode = 0;
  char access[5] = {};
  const int fields = std::sscanf(line, "%" SCNxPTR "-%" SCNxPTR " %4s %*s %*s %" SCNuPTR, &begin,
                                 &end, access, &inode);
  if (fields == 4 && inode == 0 && std::strncmp(access, "rw", 2) == 0 &&
      std::strstr(line, "[stack]") == nullptr) {
    visit(begin, end, context);
  }
}

// Every `malloc` keeps its arenas and its large blocks in these.
bool VisitAnonymousMappings(Visitor visit, Word context) {
  const int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  char text[1024], line[128];  // Only a file's name can make a line longer.
  std::size_t length = 0;
  ssize_t count = 0;
  while ((count = read(file, text, sizeof text)) > 0) {
    for (ssize_t i = 0; i != count; ++i) {
      if (text[i] == '\n') {
        line[length] = '\0';
        length = 0;
        VisitIfAnonymous(line, visit, context);
      } else if (length != sizeof line - 1) {
        line[length++] = text[i];
      }
    }
  }
  close(file);
  return count == 0;
}

}  // namespace

[[gnu::weak]] bool ForEachRamArea(Visitor visit, Word context) {
  // A sanitizer's mappings are vast, but it reports each block. Without one, another thread could
  // unmap a block while it is being read.
  const int saved_errno = errno;
  const bool has_sanitizer = SanitizerAddress() != 0;
  const bool reads_mappings = !has_sanitizer && IsOnlyThread();

  // clang puts a sanitizer's tables among the program's own data: 10 MB or more, mostly unused.
  bool is_static = false;
  dl_iterate_phdr(NoteStaticSanitizer, &is_static);
  const ModuleSearch unfiltered{visit, context, true};
  if (is_static) {
    visit = VisitUsedPages;
    context = reinterpret_cast<Word>(&unfiltered);
  }

  ModuleSearch search{visit, context, !reads_mappings};
  dl_iterate_phdr(VisitModule, &search);
  const bool is_complete = has_sanitizer ? ForEachMallocBlock(visit, context)
                                         : reads_mappings && VisitAnonymousMappings(visit, context);
  errno = saved_errno;
  return is_complete;
}

}  // namespace tenure::internal::port

#else

[[gnu::weak]] bool tenure::internal::port::ForEachRamArea(Visitor, std::uintptr_t) { return false; }

#endif
