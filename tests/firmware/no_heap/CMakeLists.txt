# rdimon's start-up opens files, which takes a heap of its own.
if(TENURE_STARTUP STREQUAL "rdimon")
  set(TENURE_STARTUP crt0)
endif()

tenure_add_test(no_heap_hooks SOURCES hooks_test.cpp
                LIBRARIES tenure::no_heap tenure::guards tenure::atexit)
tenure_add_test(no_heap_exceptions SOURCES exceptions_test.cpp ../no_unwind/terminate_test.cpp
                LIBRARIES tenure::atexit_discard tenure::guards tenure::no_heap EXCEPTIONS)

tenure_add_firmware_test(no_heap_ordinary SOURCES ordinary.cpp)
# no_heap includes no_unwind, and a program may link both.
target_link_libraries(no_heap_ordinary PRIVATE tenure::atexit tenure::guards tenure::no_unwind
                      tenure::no_heap)
tenure_audit(no_heap_ordinary FORBID_HEAP)
