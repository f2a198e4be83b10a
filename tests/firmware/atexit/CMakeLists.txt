tenure_add_test(atexit_entry_points SOURCES entry_points_test.cpp LIBRARIES tenure::atexit)
tenure_add_firmware_test(atexit_overflow SOURCES overflow.cpp LIBRARIES tenure::atexit)
tenure_add_firmware_test(atexit_thousand_statics SOURCES thousand_statics.cpp
                         LIBRARIES tenure::atexit)

tenure_add_test(atexit_thread_locals SOURCES thread_locals_test.cpp LIBRARIES tenure::atexit)

# At this speed an instruction outlasts a timer tick on every board, so a sweep of delays misses no
# instruction.
tenure_add_test(atexit_interrupts SOURCES interrupts_test.cpp LIBRARIES tenure::atexit)
set_tests_properties(atexit_interrupts PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=6)

# newlib-nano's libstdc++ cannot throw.
if(TENURE_LIBC STREQUAL "newlib")
  tenure_add_test(atexit_exceptions SOURCES exceptions_test.cpp LIBRARIES tenure::atexit EXCEPTIONS)
endif()
