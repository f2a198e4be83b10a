// A program whose static Heap and global Pointers are in three source files.

#ifndef TENURE_TESTS_FIRMWARE_GC_PROGRAMS_SHUTDOWN_HPP_
#define TENURE_TESTS_FIRMWARE_GC_PROGRAMS_SHUTDOWN_HPP_

#include "board.hpp"
#include "tenure/gc.hpp"

struct Device {
  explicit Device(const char* device_name) : name(device_name) {}
  ~Device() { board::Print(name, peer ? "(linked) " : " "); }

  const char* name;
  tenure::Pointer<Device> peer;
};

extern tenure::Pointer<Device> radio;
extern tenure::WeakPointer<Device> last_used;

#endif  // TENURE_TESTS_FIRMWARE_GC_PROGRAMS_SHUTDOWN_HPP_
