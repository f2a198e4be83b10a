// Connects each C library's `exit` and standard output to the board.

#include <cstdio>

#include "board.hpp"

namespace {

void WriteCharacter(char character) {
  const char text[] = {character, '\0'};
  board::Write(text);
}

}  // namespace

extern "C" [[gnu::used]] void _exit(int status) { board::Exit(status); }

#ifdef __PICOLIBC__

static constexpr FILE Console() {
  FILE file = {};
  file.put = [](char character, FILE*) {
    WriteCharacter(character);
    return 0;
  };
  file.flags = _FDEV_SETUP_WRITE;
  return file;
}
static FILE console = Console();
[[gnu::used]] FILE* const stdout = &console;
[[gnu::used]] FILE* const stderr = &console;

// `abort` needs these, and newlib has its own.
extern "C" [[gnu::used]] int getpid() { return 1; }
extern "C" [[gnu::used]] int kill(int /*process*/, int signal) { board::Exit(128 + signal); }

#else

extern "C" [[gnu::used]] int _write(int /*file*/, const char* data, int size) {
  for (int i = 0; i < size; ++i) WriteCharacter(data[i]);
  return size;
}

#endif
